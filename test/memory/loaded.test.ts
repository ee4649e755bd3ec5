import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RELOAD_ADVICE } from '#shared/memory/instruction-changes.ts';
import { fixture } from '#test/support/fixture.ts';
import { remember } from './support.ts';

const FILES = {
  'CLAUDE.md': '# Shop\n\nUse tabs.\n\nBe brief.\n',
  'AGENTS.md': 'For other agents.\n',
  'src/db/CLAUDE.md': 'Queries go through the client.\n',
  'src/db/client.ts': 'export {};\n',
  'scripts/CLAUDE.md': 'Scripts are POSIX.\n',
  '.claude/rules/services.md': '---\npaths:\n  - "src/service/**/*.ts"\n---\nServices never log.\n',
  '.claude/skills/release/SKILL.md': '---\nname: release\n---\nTag it.\n',
};

const findingsOf = async (f: ReturnType<typeof fixture>, kind: string) =>
  (await (await f.open()).call('findings.list', {})).filter((finding) => finding.kind === kind);

test('what a request carried, against the disk, and what never loaded', async () => {
  const f = fixture(FILES);
  const s = f.session().prompt('Start.').reply('Ready.');
  s.prompt('Look.').read('src/db/client.ts').nestedInstructions('src/db/CLAUDE.md');
  s.attachment({ type: 'hook_additional_context', content: ['Ticket 12'], hookName: 'PostToolUse' }, 'Ticket 12').reply(
    'Seen.',
  );
  f.write({
    'CLAUDE.md': '# Shop\n\nUse spaces.\n',
    'src/db/CLAUDE.md': '<!-- why -->\r\nQueries go through the client.\r\n',
  });
  const service = await f.open();

  const { loaded, absent } = await service.call('memory.loaded', { session: s.id });
  expect(loaded.map(({ name, kind, evidence, disk }) => [name, kind, evidence, disk?.status])).toEqual([
    ['CLAUDE.md', 'project', 'recorded', 'changed'],
    ['src/db/CLAUDE.md', 'nested', 'recorded', 'same'],
    ['PostToolUse', 'hook', 'recorded', undefined],
  ]);
  expect(loaded[0]).toMatchObject({
    text: expect.stringContaining('Use tabs.'),
    remark: expect.stringContaining(RELOAD_ADVICE),
  });
  expect(loaded[1]?.why).toContain('src/db/client.ts');
  expect(Object.fromEntries(absent.map(({ name, why }) => [name, why]))).toEqual({
    '.claude/rules/services.md': expect.stringContaining('src/service/**/*.ts'),
    'AGENTS.md': expect.stringContaining('where there is a CLAUDE.md'),
    'scripts/CLAUDE.md': expect.stringContaining('in its folder'),
    '.claude/skills/release/SKILL.md': expect.stringContaining('not been invoked'),
  });

  const first = await service.call('memory.loaded', { session: s.id, request: s.requests[0] });
  expect(first.absent).toContainEqual(
    expect.objectContaining({ name: 'src/db/CLAUDE.md', why: 'It loads later, in turn 2.' }),
  );
});

test("an old format is unverified, and today's text is never given as loaded", async () => {
  const f = fixture({
    'CLAUDE.md': 'See @docs/style.md and `@not/this.md`.\n',
    'docs/style.md': 'Plain names.\n',
    'not/this.md': 'No.',
    'CLAUDE.local.md': 'Mine.\n',
  });
  f.write({ [join(f.root, 'settings.json')]: JSON.stringify({ claudeMdExcludes: ['**/CLAUDE.local.md'] }) });
  const s = f.session({ generation: 'A' }).prompt('Start.').reply('Ready.');
  const { loaded, absent, recorded } = await (await f.open()).call('memory.loaded', { session: s.id });
  expect(recorded).toBe(false);
  expect(loaded.map(({ name, kind, evidence, text }) => [name, kind, evidence, text])).toEqual([
    ['CLAUDE.md', 'project', 'unverified', null],
    ['docs/style.md', 'import', 'unverified', null],
  ]);
  expect(absent).toMatchObject([{ name: 'CLAUDE.local.md', why: expect.stringContaining('claudeMdExcludes') }]);
});

test.each([
  ['D', '# Shop\n\nUse spaces.\n\nBe brief.\n', { severity: 'warning', evidence: 'recorded', quote: 'Use tabs.' }],
  ['D', '# Shop\n\nUse tabs.\n\nBe brief.\nBe kind.\n', { severity: 'note' }],
  ['B', '# Shop\n\nUse spaces.\n', { severity: 'note', evidence: 'inferred' }],
] as const)('generation %s: CLAUDE.md becomes %j mid-session', async (generation, text, expected) => {
  const f = fixture(FILES);
  f.session({ generation })
    .prompt('Start.')
    .read('CLAUDE.md')
    .reply('Ready.')
    .changeOnDisk('CLAUDE.md', text)
    .prompt('Go on.')
    .remind('CLAUDE.md')
    .reply('Done.');
  expect(await findingsOf(f, 'instructions-changed')).toMatchObject([{ path: f.path('CLAUDE.md'), ...expected }]);
});

test('a resume keeps the old text beside the new; a compaction does not', async () => {
  const f = fixture(FILES);
  const resumed = f
    .session()
    .prompt('Start.')
    .reply('Ready.')
    .changeOnDisk('CLAUDE.md', 'Use spaces.\n')
    .resume()
    .prompt('Go on.')
    .reply('Done.');
  f.session()
    .prompt('Start.')
    .reply('Ready.')
    .changeOnDisk('CLAUDE.md', 'Use both.\n')
    .compact('Nothing yet.')
    .prompt('Go on.')
    .reply('Done.');
  expect(await findingsOf(f, 'instructions-changed')).toMatchObject([{ session: resumed.id, severity: 'warning' }]);
});

test('an edit after a session is a finding only while it runs', async () => {
  const f = fixture(FILES);
  const s = f.session().prompt('Start.').reply('Ready.').changeOnDisk('CLAUDE.md', 'Use spaces.\n');
  expect(await findingsOf(f, 'instructions-changed')).toEqual([]);
  f.write({ [join(f.root, 'sessions', `${process.pid}.json`)]: JSON.stringify({ pid: process.pid, sessionId: s.id }) });
  expect(await findingsOf(f, 'instructions-changed')).toMatchObject([
    { title: expect.stringContaining('running session') },
  ]);
});

test('a cut index is found in the log, once for all sessions, and otherwise on disk', async () => {
  const lines = Array.from({ length: 210 }, (_, at) => `- Note ${at + 1}`);
  const logged = fixture();
  const content = `${lines.slice(0, 200).join('\n')}\n\n> WARNING: MEMORY.md is 210 lines (limit: 200). Only part of it was loaded.`;
  for (const s of [logged.session(), logged.session()])
    s.prompt('Start.')
      .instructions([{ path: s.memoryPath('MEMORY.md'), type: 'AutoMem', content }])
      .reply('Ready.');
  remember(logged, { 'MEMORY.md': lines.join('\n') });
  expect(await findingsOf(logged, 'memory-truncated')).toMatchObject([{ evidence: 'recorded' }]);

  const unlogged = fixture();
  remember(unlogged, { 'MEMORY.md': lines.join('\n') });
  unlogged.session({ generation: 'A' }).prompt('Start.').reply('Ready.');
  expect(await findingsOf(unlogged, 'memory-truncated')).toMatchObject([{ evidence: 'inferred', quote: '- Note 201' }]);
});
