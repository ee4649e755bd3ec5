import { rmSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildFilter, filterTest } from '#shared/search/filter.ts';
import { termOf } from '#shared/search/match.ts';
import { fixture } from '#test/support/fixture.ts';
import { opened } from '#test/support/opened.ts';
import { assistant, call, jsonl, result, SESSION, user, writeTranscript } from '#test/support/records.ts';

async function allHits(service, query) {
  const hits = [];
  let cursor;
  do {
    const page = await service.call('search.page', { ...query, cursor });
    hits.push(...page.hits);
    cursor = page.cursor ?? undefined;
  } while (cursor);
  return hits;
}

test('every kind of text is searched, and a hit names its event', async () => {
  const folders = fixture({ 'CLAUDE.md': 'needle-instructions', 'a.ts': 'needle-result' });
  const { id } = folders
    .session()
    .prompt('needle-prompt')
    .think('needle-thinking')
    .read('a.ts')
    .bash('echo needle-command')
    .attachment({ type: 'note' }, 'needle-reminder')
    .subagent({ description: 'Look', prompt: 'look' }, (agent) => agent.say('needle-subagent').bash('ls').reply('done'))
    .reply('needle-reply')
    .compact('needle-summary');
  const service = await folders.open();
  const { history } = service.context.sessions.open(id);
  for (const name of [
    'prompt',
    'thinking',
    'result',
    'command',
    'reminder',
    'reply',
    'summary',
    'instructions',
    'subagent',
  ]) {
    const [hit] = await allHits(service, { text: `NEEDLE-${name}` });
    expect(hit.kind).toBe(name === 'subagent' ? 'reply' : name);
    expect(hit.subagent).toBe(name === 'subagent');
    expect(hit.snippet.slice(...hit.match)).toBe(`needle-${name}`);
    expect(history.text(history.event(hit.event))).toContain(`needle-${name}`);
  }
});

test('spilled output leads to its result, and memory to its file', () => {
  const folders = fixture();
  const preview = '<persisted-output>\nFull output saved to: /x/tool-results/big.txt\n\nPreview:\nstart';
  writeTranscript(
    folders,
    jsonl(assistant('b', null, call('t', 'Bash', { command: 'ls' })), result('r', 'b', 't', preview)),
  );
  writeTranscript(folders, 'start\nneedle-spill', `-work-shop/${SESSION}/tool-results/big.txt`);
  const memory = writeTranscript(folders, '# Notes\nneedle-memory', '-work-shop/memory/build.md');
  expect(folders.json('search', 'needle-spill').hits).toMatchObject([{ session: SESSION, event: `${SESSION}:r:0` }]);
  expect(folders.json('search', 'needle-memory').hits).toMatchObject([
    { session: SESSION, event: null, source: { file: memory, line: 2 } },
  ]);
});

test('spilled output has the time of its result, not that of its file', async () => {
  const folders = fixture();
  const preview = '<persisted-output>\nFull output saved to: /x/tool-results/big.txt';
  writeTranscript(folders, jsonl(assistant('b', null, call('t', 'Bash', {})), result('r', 'b', 't', preview)));
  writeTranscript(folders, 'needle', `-work-shop/${SESSION}/tool-results/big.txt`);
  const service = await folders.open();
  const { time } = service.context.sessions.open(SESSION).history.event(`${SESSION}:r:0`);
  expect(await allHits(service, { text: 'needle', since: time, until: time })).toMatchObject([{ time }]);
});

test('a memory file is one hit, which opens on the newest version with the text and belongs to no session', async () => {
  const folders = fixture();
  writeTranscript(folders, jsonl(user('a', null, 'Hello.')));
  const service = await folders.open();
  let file = '';
  for (const text of ['use npm', 'Always\nuse npm', 'use pnpm']) {
    file = writeTranscript(folders, text, '-work-shop/memory/build.md');
    await service.context.sessions.refresh();
  }
  const opens = (text) => service.call('search.sideFile', { file, text });
  expect(await allHits(service, { text: 'use npm', project: 'shop' })).toMatchObject([{ source: { file, line: 2 } }]);
  expect(await allHits(service, { text: 'use npm', session: SESSION })).toEqual([]);
  expect(await opens('use npm')).toEqual({ text: 'Always\nuse npm', current: false });
  expect(await opens('use')).toEqual({ text: 'use pnpm', current: true });
  rmSync(file);
  await service.context.sessions.refresh();
  expect(await opens('use')).toEqual({ text: 'use pnpm', current: false });
});

test('the file filter finds a result whose call is in an earlier frame', async () => {
  const { service } = await opened(
    jsonl(
      assistant('b', null, call('t', 'Read', { file_path: '/work/shop/a.ts' })),
      user('u', 'b', 'hay '.repeat(150_000)),
      result('r', 'b', 't', 'needle'),
    ),
  );
  expect(await allHits(service, { text: 'needle', file: 'a.ts' })).toMatchObject([{ event: `${SESSION}:r:0` }]);
  expect(await allHits(service, { text: 'needle', file: 'b.ts' })).toEqual([]);
});

test('the command line takes text after any option or with a dash, and refuses a filter that cannot hold', () => {
  const folders = fixture();
  folders.session().prompt('Never use --no-verify.').reply('No --no-verify, then.');
  expect(folders.json('search', '--kind', 'prompt,task', '--no-verify').hits).toMatchObject([{ kind: 'prompt' }]);
  for (const wrong of [
    ['--limt', '5'],
    ['--since', '2026-02-31'],
    ['--project', 'nowhere'],
  ])
    expect(folders.cli('search', 'use', ...wrong).status, wrong[0]).toBe(2);
}, 30_000);

test('any substring matches, in any case, and no character is syntax', async () => {
  const text = 'calculateTotal(foo.bar(1)) 请修改文件 "a\\b" 50%_* ÉCOLE Σοφία <b>&\n-next 😀 nai\u0308ve one\r\ntwo';
  const escaped = jsonl(user('a', null, text)).replace(
    /[<&修]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const { service } = await opened(escaped);
  const count = async (term) => (await allHits(service, { text: term })).length;
  for (const term of [
    'calculatetot',
    'foo.bar(',
    '修改',
    '修',
    '"a\\b"',
    '%_*',
    'école',
    'σοφ',
    '<b>&',
    '&\n-n',
    'x',
    '😀',
    'E\u0301cole',
    'naïve',
    'one\ntwo',
  ])
    expect(await count(term), term).toBe(1);
  for (const term of ['foo.*bar', 'fooxbar', '改修', '5_%', 'parentUuid', 'a OR b'])
    expect(await count(term), term).toBe(0);
});

test('the filter never rules out a text that holds the term, and rules out most that do not', async () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 12 });
  await fc.assert(
    fc.property(text, text, text, (before, term, after) =>
      filterTest(term)(buildFilter(['other', before + term + after])),
    ),
    { seed: 3, numRuns: 300 },
  );
  const filter = buildFilter(Array.from({ length: 5000 }, (_, index) => `value${index} = compute(${index});`));
  expect(
    Array.from({ length: 100 }, (_, index) => `missing${index}`).filter((term) => filterTest(term)(filter)),
  ).toEqual([]);
});

test('pages give every hit once, newest first, across interleaved sessions', async () => {
  const folders = fixture();
  const at = (index) => ({ timestamp: new Date(Date.UTC(2026, 0, 1, 0, index >> 1)).toISOString() });
  for (const session of [0, 1, 2]) {
    const records = Array.from({ length: 90 }, (_, index) =>
      user(`u${session}-${index}`, 'x', `needle ${'hay '.repeat(4000)}`, at(index + 20 * session)),
    );
    writeTranscript(folders, jsonl(...records), `-p/s${session}.jsonl`);
  }
  const hits = await allHits(await folders.open(), { text: 'needle', limit: 7 });
  expect([hits.length, new Set(hits.map(({ event }) => event)).size]).toEqual([270, 270]);
  expect(hits.map(({ time }) => time)).toEqual(hits.map(({ time }) => time).sort((a, b) => b - a));
  expect([269, 270].map((limit) => folders.json('search', 'needle', '--limit', String(limit)).more)).toEqual([
    true,
    false,
  ]);
});

test('filters by project, date, kind, model and file', async () => {
  const folders = fixture({ 'a.ts': 'needle', 'b.ts': 'needle' });
  const first = folders.session({ model: 'claude-haiku-4-5' }).prompt('needle').read('a.ts').reply('ok');
  const second = folders.session({ cwd: '/other/place' }).prompt('needle').read('b.ts').reply('ok');
  const service = await folders.open();
  const found = async (filters) =>
    (await allHits(service, { text: 'needle', ...filters })).map(
      ({ session, kind }) => `${session === first.id ? 1 : 2} ${kind}`,
    );
  const between = service.context.sessions.summary(second.id).started - 1;
  expect(await found({ project: '/other/place' })).toEqual(['2 result', '2 prompt']);
  expect(await found({ since: between, kinds: ['prompt'] })).toEqual(['2 prompt']);
  expect(await found({ until: between, kinds: ['prompt'] })).toEqual(['1 prompt']);
  expect(await found({ model: 'Haiku' })).toEqual(['1 result', '1 prompt']);
  expect(await found({ file: 'b.ts' })).toEqual(['2 result']);
  expect(folders.json('sessions', '--touched', 'a.ts')).toMatchObject([
    { id: first.id, paths: [folders.path('a.ts')] },
  ]);
});

test('the scan of raw lines never rules out a match, however the JSON is escaped', async () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...'a/\\"!=<:修😀é\n '), fc.string({ unit: 'grapheme', maxLength: 1 })),
  });
  const writers = fc.constantFrom(
    (json) => json,
    (json) => json.replaceAll('/', '\\/'),
    (json) =>
      json.replace(/[^\0-~]|[<=]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`),
  );
  await fc.assert(
    fc.property(text, text, writers, (before, term, write) => {
      const line = Buffer.from(write(JSON.stringify(before + term))).toString('latin1');
      expect(termOf(term).raw?.test(line) ?? true).toBe(true);
    }),
    { seed: 3, numRuns: 1000 },
  );
});
