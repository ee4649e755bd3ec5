import { describe, expect, test } from 'vitest';
import { DiskTree } from '#electron/workspace/disk-tree.ts';
import { folderProblems, staleNotes, toolchainConflicts } from '#shared/memory/health.ts';
import { noteFields } from '#shared/memory/note.ts';
import { fixture } from '#test/support/fixture.ts';
import { BUILD_LINE, BUILD_NOTE, manifest, note, PNPM } from './support.ts';

const notesOf = (files: Record<string, string>) =>
  Object.entries(files).map(([name, text]) => ({ name, text, path: `/m/${name}` }));

function stale(body: string, files: Record<string, string> = PNPM, rules = '') {
  const checkout = DiskTree.local(fixture(files).workspace);
  return staleNotes(notesOf({ 'a.md': note(body) }), checkout, [{ path: '/p/CLAUDE.md', text: rules }]);
}

const workflow = (run: string) => ({ '.github/workflows/ci.yml': `jobs:\n  test:\n    steps:\n      - run: ${run}\n` });

describe('the package manager', () => {
  test.each([
    'Build with npm: run `npm run build`.',
    'This project uses npm.',
    'Always run npm install before the tests.',
    'Package manager: npm',
    'npm is the package manager here.',
    'Use **npm** for everything.',
    'Use npm, not pnpm.',
    "No pnpm here, we're on npm.",
    'Build: npm',
    'The package manager for this repo is npm.',
    'Do not use pnpm — this project uses npm.',
    'npm must be used for all installs.',
    'The lockfile is package-lock.json.',
    'Run `npm test` and make sure nothing fails.',
    'Never use pnpm; build with `npm run build`.',
    "Don't use yarn, run `npm ci` instead.",
    "Don't forget to run `npm test` before committing.",
    'Never commit without running `npm test`.',
    'Run `npm test` so you do not break CI.',
    'We moved from yarn to npm.',
    'When building, use npm.',
    'If you need to build, run `npm run build`.',
    'To build:\n\n```sh\n$ npm ci\nnpm run build\n```',
    'The user prefers yarn over pnpm.',
    '`npm run build` produces the bundle.',
    '| Build | `npm run build` |',
    'Install with `pnpm install`.\nBuild with `npm run build`.',
    '## Use npm, not yarn\n\n- `npm ci` first',
    'If you change a type, run `npm run build`.',
    'Run `npm run build` to check there are no type errors.',
    'Run `npm test` before pushing, otherwise CI fails.',
    '| Package manager | npm |',
    'Stack: Next.js, Tailwind, npm.',
    'npm, not pnpm.',
    '```sh\nnpm test # no watch\n```',
    'Always use npm to match the lockfile.',
    'We switched from pnpm to npm.',
    'The user told me to use npm after I ran pnpm.',
    '不要用 pnpm 要用 npm',
    '本项目使用 npm 构建。',
    '构建命令是 `npm run build`，不要用 pnpm。',
  ])('is stale: %s', (body) => {
    expect(stale(body)).toMatchObject([{ severity: 'warning', managers: { actual: 'pnpm' } }]);
  });

  test.each([
    'Never npm.',
    'Running npm install creates a second lockfile.',
    '## Commands to avoid\n- `npm install`',
    'As long as the repo is on npm, use `npm run build`.',
    '- package-lock.json means `npm ci`',
    'Refrain from using npm.',
    'Only use npm for global tools.',
    'Old: `npm run build`. New: `pnpm build`.',
    'Delete package-lock.json whenever it appears.',
    'Use pnpm, never npm.',
    'Do not run `npm install`, `npm ci` or `yarn add`.',
    'Use `pnpm install` instead of `npm install`.',
    'Use pnpm (not `npm run build`).',
    '`npm install` breaks the workspace links.',
    '`npm install` should never be run here.',
    'Check the lockfile first.\n\n- pnpm-lock.yaml: `pnpm install`\n- package-lock.json: `npm ci`',
    'If there is a package-lock.json, use npm.',
    'Use npm when package-lock.json exists.',
    'On older branches, build with `npm run build`.',
    'We used to build with npm.',
    'Previously: `npm run build`.',
    'We migrated from npm to pnpm.',
    'Replace `npm run build` with `pnpm build` in the docs.',
    'Use pnpm. `npm install` writes a second lockfile.',
    'Use pnpm.\n\n**Why:** `npm install` once wiped the store.',
    'Never run these:\n\n- `npm install`\n- run `npm ci`',
    "## Don't\n\n- `npm run build`",
    'Do not do this\nwith `npm install`.',
    'Install pnpm with `npm install -g pnpm`.',
    'Look versions up with `npm view react version`, and publish with npm.',
    'The package is on the npm registry; `npx shop` starts it.',
    'Customers install it with `npm install shop`.',
    'The library works with npm, yarn and pnpm.',
    'Scripts run with the Bun runtime: `bun run scripts.ts`.',
    '<!-- Build with npm. -->',
    '`npm ci` hangs here.',
    'The README still says `npm install`.',
    'The user is familiar with npm, and uses yarn for personal projects.',
    'The marketing site repo uses npm.',
    'In ~/work/site run `npm run deploy`.',
    'Use npm aliases for the fork.',
    'Check for pnpm-lock.yaml before you run `npm install`.',
    'Use `npm run build` only on the v1 branch.',
    '~~Build with `npm run build`.~~',
    'SUPERSEDED. Build with `npm run build`.',
    'We might use bun eventually.',
    '```sh\n# wrong\nnpm install\n```',
    'Nunca use `npm install`.',
    '`npm install` は使わない。',
    '请勿运行 npm ci',
    '`npm install` 会报错。',
    '不要使用 npm，改用 pnpm。',
    'Make sure to just keep pull requests small.',
  ])('is not stale: %s', (body) => {
    expect(stale(body)).toEqual([]);
  });

  test('both sides are cited, the index line too', () => {
    const f = fixture(PNPM);
    const notes = notesOf({ 'MEMORY.md': `# Notes\n${BUILD_LINE}`, 'build.md': BUILD_NOTE });
    const [problem, ...others] = staleNotes(notes, DiskTree.local(f.workspace), [
      { path: '/p/CLAUDE.md', text: '\n- Use pnpm, never npm.' },
    ]);
    expect(others).toEqual([]);
    expect(problem?.note).toBe('/m/build.md');
    expect(problem?.says.map(({ path, line }) => `${path}:${line}`)).toEqual(['/m/build.md:7', '/m/MEMORY.md:2']);
    expect(problem?.against.map(({ path, line }) => [path, line])).toEqual([
      [f.path('package.json'), 7],
      [f.path('pnpm-lock.yaml'), null],
      ['/p/CLAUDE.md', 2],
    ]);
  });

  test('CI alone tells, through a wrapper and a make target', () => {
    const files = {
      ...workflow('./scripts/ci.sh'),
      'scripts/ci.sh': '#!/bin/sh\ncd "$(dirname "$0")/.."\nmake deps\n',
      Makefile: 'deps:\n\t@pnpm install\n',
    };
    const [problem] = stale('Use npm.', { 'package.json': manifest(), ...files });
    expect(problem?.against.map(({ line, text }) => [line, text])).toEqual([
      [4, './scripts/ci.sh'],
      [3, 'make deps'],
      [2, 'pnpm install'],
    ]);
  });

  test('a wrapper that a note names is followed', () => {
    expect(stale('Build with `./build.sh`.', { ...PNPM, 'build.sh': 'npm run build\n' })).toMatchObject([
      { managers: { named: 'npm' } },
    ]);
  });

  test('a folder with its own lockfile is judged by it', () => {
    const files = { ...PNPM, 'docs/package.json': manifest(), 'docs/package-lock.json': '{}' };
    expect(stale('The docs site uses npm.\n\nRun `cd docs && npm ci`.', files)).toEqual([]);
    expect(stale('The app uses npm.', files)).toHaveLength(1);
  });

  test('a leftover lockfile is a conflict, and does not make the right note stale', () => {
    const files = { ...PNPM, 'package-lock.json': '{}' };
    expect(stale('Use pnpm.', files)).toEqual([]);
    expect(toolchainConflicts(DiskTree.local(fixture(files).workspace))).toHaveLength(1);
  });

  test('Python managers are a family of their own', () => {
    expect(stale('Run `poetry install`.', { ...PNPM, 'uv.lock': '' })).toMatchObject([{ managers: { actual: 'uv' } }]);
    expect(stale('Run `poetry install`.')).toEqual([]);
    expect(stale('Use pip, not uv.', { 'uv.lock': '' })).toMatchObject([{ managers: { named: 'pip' } }]);
    expect(stale('Run `pip install -r requirements.txt`.', { 'uv.lock': '', 'requirements.txt': '' })).toEqual([]);
  });
});

describe('scripts, targets and paths', () => {
  const files = {
    ...PNPM,
    Makefile: 'VERSION := 1\n.PHONY: all\nall docs: lint\n\techo\ninclude extra.mk\n',
    'extra.mk': 'lint:\n\techo\n',
    justfile: 'alias s := serve\nserve port="80":\n  echo\n',
    'src/order.ts': '',
    'packages/api/src/routes/user.ts': '',
    'packages/api/package.json': manifest({ scripts: { 'db:seed': 'x' } }),
    '.gitignore': 'generated/\n',
    'packages/api/.gitignore': 'gen\n',
  };

  test.each([
    ['Run `pnpm run e2e`.', 'package.json has no such script'],
    ['Run `pnpm lint:fix` first.', 'package.json has no such script'],
    ['Deploy with `make deploy`.', 'Makefile has no such target'],
    ['Always run make release.', 'Makefile has no such target'],
    ['Use `just migrate`.', 'justfile has no such target'],
    ['Totals are worked out in `src/total.ts:12`.', 'src/total.ts, which is not in the repository'],
    ['The settings live in config/settings.yaml.', 'config/settings.yaml'],
    ['Run ./scripts/deploy.sh to ship.', 'scripts/deploy.sh'],
    ['Ship with `bash scripts/deploy.sh prod`.', 'scripts/deploy.sh'],
    ['To generate types run `scripts/gen.sh`.', 'scripts/gen.sh'],
    ['Handlers live in src/api/handlers.', 'src/api/handlers'],
    ['Bundling is set up in `webpack.config.js`.', 'webpack.config.js'],
    ['Run `node scripts/gen.js` after a change.', 'scripts/gen.js'],
    ['Add new routes to `src/routes.ts`.', 'src/routes.ts'],
    ['- `lib/order.ts` — totals', 'lib/order.ts'],
    ['Fixtures are in `test/fixtures/`.', 'test/fixtures'],
    ['订单逻辑在src/old/order.ts里。', 'src/old/order.ts'],
  ])('%s', (body, title) => {
    expect(stale(body, files).map((problem) => problem.title)).toEqual([expect.stringContaining(title)]);
  });

  test.each([
    'Run `pnpm build`, `pnpm vitest`, `pnpm run <name>` and `pnpm --filter api db:seed`.',
    'Run `make docs`, `make lint`, `make -j 4`, `just s` and `just serve 8080`.',
    'See `src/order.ts`, `src/order`, `src/` and `routes/user.ts`.',
    'Never edit `src/legacy.ts`.',
    'Name them `db/YYYYMMDD_name.sql`; see grafana.internal/d/api.json.',
    '`src/legacy.ts` was removed.',
    'Create `src/new.ts` for it.',
    'The bundle is `dist/app.js`; types are in `generated/api.ts`.',
    'Call `/api/orders` with `application/json`; see https://example.com/a/b.html.',
    'We use Node.js/Next.js, CI/CD and `@scope/pkg`, on `feature/login`.',
    'Run make before committing, and use pnpm run for scripts. Respond with just code.',
    'TODO: add `make fuzz`. On the server, run `make restart`.',
    'Stack: React/Vite/Node.js, on the `vercel/next.js` canary.',
    'Extracted `src/cart.ts` into `src/order.ts`.\n\n- [ ] `src/refund.ts`',
    'Work is on branch refunds.\n\n- `src/refund.ts` — the logic',
    'Reports go to `reports/summary.json`. Personal settings: `.claude/settings.local.json`.',
    'Types are in `packages/api/gen/types.ts`.',
    'Tests are `src/**/*.test.ts`.',
    'The server is at `../backend`.\n\nIts entry is `cmd/main.go`.',
  ])('holds: %s', (body) => {
    expect(stale(body, files)).toEqual([]);
  });
});

describe('against an instruction file', () => {
  test.each([
    ['Build with npm.', 'Use pnpm.'],
    ['Build with npm.', 'Never use npm.'],
    ['Use pnpm.', '- Package manager: yarn'],
    ['Use 4 spaces for indentation.', 'Indent with 2 spaces.'],
    ['Use Jest for unit tests.', 'Use Vitest for unit tests.'],
    ['Use semicolons.', 'No semicolons.'],
    ['Indent with tabs.', '- Use 2 spaces for indentation.'],
    ['Run the tests with jest.', 'Use vitest. Do not use jest.'],
    ['Use moment for dates.', 'Never use moment.'],
    ['Always squash commits before merging.', 'Never squash commits.'],
    ['Never mock the database.', 'Always mock the database in tests.'],
  ])('%s / %s', (body, rule) => {
    expect(stale(body, {}, rule)).toMatchObject([{ against: [{ path: '/p/CLAUDE.md', text: rule }] }]);
  });

  test.each([
    ['Use pnpm.', 'Use pnpm, never npm.'],
    ['Never use npm.', 'Use pnpm, never npm.'],
    ['Use npm for the docs.', 'Use pnpm.\nIn docs/, use npm.'],
    ['Commit on a branch, then merge to main.', 'Never commit to main.'],
    ['Force push is blocked by the server.', 'Never force push.'],
    ['Use pnpm.', 'Install with `npm install shop`.'],
    ['Use git rebase.', 'Do not use git rebase -i.'],
    ['Always ask before you force push.', 'Never force push.'],
    ["Don't run the dev server.", 'Run the dev server with `pnpm dev`.'],
    ['Use jest for the old tests.', 'Use vitest for tests.'],
    ['Use spaces in YAML.', 'Use tabs.'],
    ['Use mocks for the payment API.', 'Never use mocks, except for outside services.'],
  ])('agree: %s / %s', (body, rule) => {
    expect(stale(body, {}, rule)).toEqual([]);
  });
});

describe('the shape of a memory folder', () => {
  const kinds = (files: Record<string, string>) =>
    folderProblems(notesOf(files), () => false).map(({ kind, note }) => `${kind} ${note}`);
  const lines = (count: number, text = 'Note') =>
    Array.from({ length: count }, (_, at) => `- ${text} ${at + 1}\n`).join('');

  test('dead links, unlisted notes and missing descriptions', () => {
    const index =
      '- [A](a.md)\n- [Gone](gone.md)\n- [Web](https://example.com/x.md)\n- [Café](./caf%C3%A9.md)\n- see `c.md`';
    expect(
      kinds({ 'MEMORY.md': index, 'a.md': 'Text.', 'b.md': note('B'), 'c.md': note('C'), 'café.md': note('D') }),
    ).toEqual(['dead-link /m/MEMORY.md', 'no-description /m/a.md', 'not-indexed /m/b.md']);
  });

  test('the index is cut past 200 lines, not counting frontmatter and comments', () => {
    expect(kinds({ 'MEMORY.md': `---\na: b\n---\n<!--\nx\n-->\n${lines(200)}` })).toEqual([]);
    const [problem] = folderProblems(notesOf({ 'MEMORY.md': lines(202) }), () => false);
    expect(problem?.says.map(({ text }) => text)).toEqual(['- Note 201', '- Note 202']);
  });

  test('and past 25 KB, counted in bytes', () => {
    const [problem] = folderProblems(notesOf({ 'MEMORY.md': lines(90, '记'.repeat(100)) }), () => false);
    expect(problem?.title).toContain('25 KB');
    expect(problem?.says[0]?.line).toBe(82);
  });

  test.each([
    '---\ntype: feedback\ndescription: About it\n---\n',
    '---\ndescription: "About it"\nmetadata:\n  node_type: memory\n  type: Feedback\n---\nText',
    '---\nname: a: b [c\ndescription: >\n  About it\nmetadata: { type: feedback }\n---',
  ])('fields are found in %j', (text) => {
    expect(noteFields(text)).toMatchObject({ type: 'feedback', description: 'About it' });
  });
});
