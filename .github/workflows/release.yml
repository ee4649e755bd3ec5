name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, targets: --linux deb tar.gz }
          - { os: macos-latest, targets: --mac }
          - { os: windows-latest, targets: --win }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version-file: package.json
          cache: npm
      # A Debian package must name a home page.
      - run: node scripts/run.js package ${{ matrix.targets }} "--config.extraMetadata.homepage=${{ github.server_url }}/${{ github.repository }}"
      - if: runner.os == 'Linux'
        run: npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.tgz
            dist/*.dmg
            dist/*.exe

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
