import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GATE_PREFIX } from '#shared/memory/gate.ts';
import { fixture } from '#test/support/fixture.ts';
import { git, memoryPath, PNPM, REVIEWS_LINE, remember, story } from './support.ts';

const QUERY = { oldText: ['build with npm'], expected: 'pnpm run build' };

test('each kind of session gets its verdict', async () => {
  const f = fixture();
  const { misled, first } = story(f);
  const since = misled.now + 1000;
  const build = (title: string, command: string, options = {}, prompt = 'Build it.') =>
    f
      .session({ title, ...options })
      .prompt(prompt)
      .bash(command, 'built')
      .reply('Built.');
  build('still loaded', 'pnpm run build');
  rmSync(memoryPath(f, 'build.md'));
  remember(f, { 'MEMORY.md': `${REVIEWS_LINE}- Build with pnpm\n` });
  misled.idle(60).resume().prompt('Again.').bash('pnpm run build', 'built').reply('Built.');
  build('clean', 'cd . && pnpm build 2>&1 | tail');
  build('wrong command', 'npm run build');
  build('old format', 'pnpm run build', { generation: 'B' });
  build('told', 'pnpm run build', {}, 'Build it with pnpm.');
  build('only mentioned', 'echo "pnpm run build"');
  f.session({ title: 'gated' })
    .prompt('Build it.')
    .bash('npm run build', `${GATE_PREFIX}: this repository uses pnpm`, 1)
    .bash('pnpm run build', 'built')
    .reply('Built.');
  const old = join(f.base, 'old');
  git(f, ['worktree', 'add', '-q', '-b', 'old', old, first]);
  build('old checkout', 'npm run build', { workspace: old, branch: 'old' });
  build('old checkout, new command', 'pnpm run build', { workspace: old, branch: 'old' });
  git(f, ['-C', old, 'merge', '-q', '--ff-only', 'main']);
  git(f, ['-C', old, 'checkout', '-q', '-b', 'moved-on']);
  git(f, ['branch', '-f', 'old', first]);

  const { rows } = await (await f.open()).call('memory.regress', { folder: f.workspace, ...QUERY, since });
  expect(rows.map(({ title, verdict, oldText, ran }) => [title, verdict, oldText, ran?.command])).toEqual([
    ['Build the shop', 'not-counted', 'present', 'npm run build'],
    ['still loaded', 'fail', 'present', 'pnpm run build'],
    ['clean', 'pass', 'absent', 'pnpm build'],
    ['wrong command', 'fail', 'absent', 'npm run build'],
    ['old format', 'unverified', 'unverified', 'pnpm run build'],
    ['told', 'not-counted', 'absent', 'pnpm run build'],
    ['only mentioned', 'not-run', 'absent', undefined],
    ['gated', 'blocked', 'absent', 'npm run build'],
    ['gated', 'not-counted', 'absent', 'pnpm run build'],
    ['old checkout', 'pass', 'absent', 'npm run build'],
    ['old checkout, new command', 'fail', 'absent', 'pnpm run build'],
  ]);
  expect(rows[2]).toMatchObject({
    worktree: f.workspace,
    loaded: ['CLAUDE.md', 'MEMORY.md'],
    version: expect.stringMatching(/^2\./),
  });
  expect(rows.at(-1)).toMatchObject({ worktree: old, commit: first, expected: 'npm run build' });
});

test('a warning against the old text, and npm in a project of its own, fail nothing', async () => {
  const f = fixture({ ...PNPM, 'CLAUDE.md': 'Do not build with npm.\n', 'docs/package-lock.json': '{}' });
  const build = (...commands: string[]) => {
    const session = f.session().prompt('Build it.');
    for (const command of commands) session.bash(command, 'built');
    return session.reply('Built.');
  };
  build('cd docs && npm run build', 'cd /elsewhere && npm run build', 'pnpm build');
  build(`cd ${f.workspace} && npm test`, 'pnpm build');
  const resumed = build('ls');
  appendFileSync(resumed.file, '{"type":"cost-state","totalCostUSD":0.1}\n');
  resumed.prompt('Go on.').bash('pnpm build', 'built').reply('Built.');
  const { rows } = await (await f.open()).call('memory.regress', { folder: f.workspace, ...QUERY, since: null });
  expect(rows.map(({ verdict }) => verdict)).toEqual(['pass', 'fail', 'not-counted']);
});

test('the command line takes its question from the retirement, and exits 1 on a failure', () => {
  const f = fixture();
  story(f);
  expect(f.cli('regress', f.workspace)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('give the old text'),
  });
  expect(f.cli('regress', f.workspace, '--old', 'build with npm', '--expect', 'pnpm build').status).toBe(1);
  f.json('memory', 'retire', 'build', f.workspace, '--yes');
  f.session({ start: Date.now() }).prompt('Build it.').bash('pnpm run build', 'built').reply('Built.');
  expect(f.json('regress', f.workspace).rows).toMatchObject([{ verdict: 'pass' }]);
});
