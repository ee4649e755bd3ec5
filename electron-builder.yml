appId: dev.afterimage.app
productName: Afterimage
copyright: Copyright © The Afterimage authors
artifactName: afterimage-${version}-${os}-${arch}.${ext}
directories:
  buildResources: resources
  output: dist
publish: null

# Everything is bundled but better-sqlite3, whose N-API binaries load in Electron as they are.
npmRebuild: false
files:
  - LICENSE
  - bin
  - out/{main,preload,renderer}/**
  - resources/icon.png
  - "!node_modules/better-sqlite3/{deps,src}"
  - "!node_modules/node-addon-api"
asarUnpack:
  - "**/*.node"
electronLanguages: [en, en-US]

electronFuses:
  # The one fuse left on: it is how the application serves as the command line.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  enableCookieEncryption: true
  resetAdHocDarwinSignature: true

linux:
  # The release workflow adds deb and tar.gz, whose tools are further downloads.
  target: dir
  category: Development
  maintainer: The Afterimage authors
  # `afterimage` beside it is the command line, which also opens the window.
  executableName: afterimage-window
  executableArgs: ["%f"]
  extraFiles:
    - { from: resources/launchers/linux.sh, to: afterimage }
deb:
  fpm: ["resources/launchers/debian.sh=/usr/bin/afterimage"]

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
  category: public.app-category.developer-tools
  extraResources:
    - { from: resources/launchers/mac.sh, to: bin/afterimage }
  fileAssociations:
    - { ext: jsonl, name: Claude Code transcript, role: Viewer, rank: Alternate }

win:
  target: nsis
  extraFiles:
    - { from: resources/launchers/windows.cmd, to: bin/afterimage.cmd }
