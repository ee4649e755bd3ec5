import { describe, expect, test } from 'vitest';
import { answerHook } from '#electron/hook/hook.ts';
import { fixture } from '#test/support/fixture.ts';
import { manifest, PNPM } from './support.ts';

async function refusal(command: string, files: Record<string, string>, cwd = '.') {
  const input = {
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
    cwd: fixture(files).path(cwd),
  };
  const answer = await answerHook(JSON.stringify(input), { roots: [], maps: [] });
  return answer && JSON.parse(answer).hookSpecificOutput.permissionDecisionReason;
}

const ci = (steps: string) => ({ '.github/workflows/ci.yml': `jobs:\n  test:\n    steps:\n${steps}\n` });

const MONOREPO = {
  ...PNPM,
  '.git/HEAD': '',
  'apps/web/package.json': manifest(),
  'docs/package.json': manifest(),
  'docs/package-lock.json': '{}',
  'pnpm-workspace.yaml': "packages:\n  - 'apps/*'\n",
  'functions/package.json': manifest(),
  'docs/install.sh': 'cd "$(dirname "$0")"\nnpm ci\n',
  'scripts/docs.sh': 'ROOT="$(cd "$(dirname "$0")/.." && pwd)"\ncd "$ROOT/docs"\nnpm ci\n',
  'scripts/outer.sh': 'cd "$(git rev-parse --show-toplevel)"\n./old.sh\n',
  Makefile: 'docs:\n\tcd docs && \\\n\tnpm ci\nold:\n\tcd docs\n\tnpm ci\n',
  'old.sh': 'npm run build\n',
  'either.sh': 'if [ -f pnpm-lock.yaml ]; then pnpm i; else npm i; fi\n',
};

describe('a package manager that disagrees with the repository', () => {
  test.each([
    ['npm run build', 'pnpm run build'],
    ['npm i left-pad', 'pnpm add left-pad'],
    ['yarn', 'pnpm install'],
    ['command npm test', 'pnpm run test'],
    ['CI=1 timeout 60 npm test 2>&1 | tail', 'pnpm run test'],
    ['git pull\nnpm ci', 'pnpm install'],
    ['cd apps/web && npm run build', 'pnpm run build'],
    ['(cd docs && npm ci); npm ci', 'pnpm install'],
    ['bash -lc "npm install"', 'pnpm install'],
    ['out=$(npm run build)', 'pnpm run build'],
    ['./old.sh', 'pnpm run build'],
    ['cd docs && pnpm install', 'npm install'],
    ['npm ci || pnpm install', 'pnpm install'],
    ['pnpm install && npm test', 'pnpm run test'],
    ['git checkout -b work && npm ci', 'pnpm install'],
    ['cd scripts && ./outer.sh', 'pnpm run build'],
    ['make old', 'pnpm install'],
  ])('blocks %j', async (command, instead) => {
    expect(await refusal(command, MONOREPO)).toContain(`Run \`${instead}\` instead`);
  });

  test.each([
    'pnpm run build',
    'npm view react version; npm --version; npx cowsay hi; npm install -g pnpm',
    'git commit -m "stop running npm install"',
    "cat > notes.md <<'END'\nnpm install\nEND",
    'grep -r "npm run" . # npm ci',
    'cd docs && npm ci',
    'npm --prefix docs run build',
    'cd "$SOMEWHERE" && npm ci',
    './either.sh',
    'cd functions && npm ci',
    'mkdir repro && cd repro && npm init -y && npm install left-pad',
    'docs/install.sh; scripts/docs.sh; make docs',
    'make -n old; bash -n old.sh; npm install --dry-run',
    'pnpm install || npm install',
    'if [ -f pnpm-lock.yaml ]; then pnpm i; else npm ci; fi',
    'git checkout v1 && npm ci',
    'corepack use yarn@4 && yarn',
    "bun -e 'console.log(1)'; yarn workspaces list",
    'bun run tool.ts',
    'echo "unclosed',
  ])('lets %j through', async (command) => {
    expect(await refusal(command, MONOREPO)).toBeNull();
  });

  test('says why', async () => {
    expect(await refusal('npm ci', PNPM)).toContain(
      'package.json declares pnpm; pnpm-lock.yaml is the lockfile of pnpm',
    );
  });

  test('does not translate options', async () => {
    expect(await refusal('npm i -D left-pad', PNPM)).toMatch(/\. Use pnpm instead\.$/);
  });

  test('a repository that names none blocks none', async () => {
    expect(await refusal('yarn build', { 'package.json': manifest() })).toBeNull();
  });

  test('a member of a workspace follows it, without git too', async () => {
    const files = { ...PNPM, 'pnpm-workspace.yaml': '', 'apps/web/package.json': manifest() };
    expect(await refusal('npm test', files, 'apps/web')).toContain('uses pnpm');
  });
});

describe('a repository that disagrees with itself', () => {
  const wrapped = {
    ...PNPM,
    ...ci('      - run: bash ci.sh'),
    'ci.sh': '\nnpm ci\n',
    Makefile: 'build:\n\tpnpm exec vite build\n',
  };

  test.each(['pnpm build', 'pnpm run build:web', 'npx vite build', 'make build'])(
    'blocks the build %j',
    async (command) => {
      expect(await refusal(command, wrapped)).toContain('CI runs npm (.github/workflows/ci.yml:4 → ci.sh:2)');
    },
  );

  test.each(['pnpm install', 'pnpm test', 'cargo build', 'rm package-lock.json'])(
    'lets %j through',
    async (command) => {
      expect(await refusal(command, wrapped)).toBeNull();
    },
  );

  test('two lockfiles block a build', async () => {
    expect(await refusal('pnpm build', { ...PNPM, 'yarn.lock': '' })).toContain('yarn.lock is the lockfile of yarn');
  });

  test('a lockfile that git ignores does not', async () => {
    expect(await refusal('pnpm build', { ...PNPM, 'yarn.lock': '', '.gitignore': 'yarn.lock' })).toBeNull();
  });

  test('CI that installs with one manager and builds with another disagrees', async () => {
    const files = { ...PNPM, ...ci('      - run: pnpm install && ./build.sh'), 'build.sh': 'npm run build\n' };
    expect(await refusal('pnpm build', files)).toContain('CI runs npm');
  });

  test('CI that uses npm for other things does not disagree', async () => {
    const steps =
      '      - run: |\n          npm i -g pnpm\n          pnpm install\n          npm publish\n      - run: npm ci\n        working-directory: docs';
    expect(await refusal('pnpm build', { ...MONOREPO, ...ci(steps) })).toBeNull();
  });
});
