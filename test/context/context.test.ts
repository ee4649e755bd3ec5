import { describe, expect, test } from 'vitest';
import { defineTool } from '#electron/demo/writer/head.ts';
import { CATEGORIES } from '#shared/context/types.ts';
import { fixture } from '#test/support/fixture.ts';

const source = (name, lines) =>
  Array.from({ length: lines }, (_, at) => `export const ${name}${at} = compute(${at}, 'of ${name}');`).join('\n');

const FILES = { 'CLAUDE.md': 'Money is in cents.\n', 'a.ts': source('alpha', 60), 'b.ts': source('beta', 20) };

const server = (name) =>
  ['list', 'get'].map((verb) => defineTool(`mcp__${name}__${verb}`, `Does a ${verb} on ${name}. `.repeat(20)));

const total = (list) => list.reduce((sum, { tokens }) => sum + tokens, 0);

/** Returns a function that calls a `context.*` method on the session that `write` writes. */
async function ask(write, options = {}) {
  const folders = fixture(FILES);
  const session = write(folders.session(options));
  const { call } = await folders.open();
  return (verb, params = {}) => call(`context.${verb}`, { session: session.id, ...params });
}

describe('listing', () => {
  const work = (session) => session.prompt('Tidy').read('b.ts').read('a.ts').bash('ls', 'a.ts b.ts').reply('Done');

  test.each(['A', 'B', 'C', 'D'])('every order adds up to the prompt in generation %s', async (generation) => {
    const context = await ask(work, { generation });
    const { tokens, basis, totals } = await context('summary');
    for (const order of ['category', 'sent', 'heaviest']) expect(total(await context('rows', { order }))).toBe(tokens);
    expect(basis).toBe(generation === 'D' ? 'request-log' : 'records');
    expect(totals[CATEGORIES.indexOf('tools')] > 0).toBe(generation >= 'C');
  });

  test('a category opens on its files and servers, heaviest first', async () => {
    const context = await ask(work, { tools: [...server('tracker'), server('db')[0]] });
    const rows = await context('rows', { order: 'category', open: ['file', 'mcp', 'mcp/db'] });
    expect(rows.filter(({ depth }) => depth > 0).map(({ depth, label }) => [depth, label])).toEqual([
      [1, 'tracker'],
      [1, 'db'],
      [2, 'mcp__db__list'],
      [1, 'a.ts'],
      [1, 'b.ts'],
    ]);
  });

  test('a filter finds text inside items, literally and in any case', async () => {
    const context = await ask(work);
    const rows = await context('rows', { order: 'sent', filter: 'BETA7 = compute(' });
    expect(rows).toMatchObject([{ label: 'b.ts', item: { role: 'Read result' } }]);
    expect(await context('rows', { order: 'sent', filter: 'beta7', at: '1' })).toEqual([]);
  });

  test('an item says which requests carried it, even when asked at one that did not', async () => {
    const context = await ask((session) => work(session).compact('Tidied').prompt('More').reply('No'));
    const [{ key }] = await context('rows', { at: '4', order: 'heaviest' });
    expect(await context('item', { id: key })).toMatchObject({
      label: 'a.ts',
      text: expect.stringContaining('60\texport const alpha59'),
      request: { number: 4 },
      carried: { first: { number: 3 }, last: { number: 4 }, requests: 2 },
    });
  });
});

test('a comparison across a compaction shows the summary entering and the read leaving', async () => {
  const context = await ask((session) =>
    session.prompt('Look').read('a.ts').reply('Seen').compact('It was read').prompt('Next').reply('Yes'),
  );
  const { from, to, entered, left, kept, categories } = await context('compare');
  expect(left[0]).toMatchObject({ label: 'a.ts', category: 'file' });
  expect(entered.map(({ category }) => category)).toContain('summary');
  expect(kept.tokens + total(entered) + to.totals[0]).toBe(to.tokens);
  expect(categories.reduce((sum, { before, after }) => sum + after - before, 0)).toBe(to.tokens - from.tokens);
  const [{ cliffs }] = await context('chart');
  expect(cliffs).toEqual([{ at: 2, transition: 'compaction' }]);
});

describe('waste', () => {
  const wasteOf = async (steps, options) => {
    const context = await ask((session) => steps(session.prompt('Go')).reply('Done'), options);
    return (await context('summary')).waste.map(({ subject, claim }) => `${subject} ${claim}`);
  };

  test('a server that a subagent calls is in use', async () => {
    const steps = (session) =>
      session.subagent({ description: 'Ask', prompt: 'Ask' }, (agent) =>
        agent.tool('mcp__db__get', {}, '1').reply('1'),
      );
    expect(await wasteOf(steps, { tools: [...server('tracker'), ...server('db')] })).toEqual([
      'tracker is loaded, and never called in this session',
    ]);
  });

  test('a server is known by its instructions and deferred tools too', async () => {
    const blocks = ['team tracker', 'db'].map((name) => `## ${name}\n${'Ask it about anything at all. '.repeat(30)}`);
    const addedLines = ['WebFetch', 'mcp__db__get', 'mcp__team_tracker__get', 'mcp__team_tracker__list'];
    const context = await ask((session) =>
      session
        .prompt('Go')
        .attachment(
          { type: 'mcp_instructions_delta', addedNames: ['team tracker', 'db'], addedBlocks: blocks },
          `Servers say:\n\n${blocks.join('\n\n')}`,
        )
        .attachment({ type: 'deferred_tools_delta', addedNames: addedLines, addedLines }, addedLines.join('\n'))
        .tool('mcp__db__get', {}, '1')
        .reply('Done'),
    );
    const rows = await context('rows', { order: 'category', open: ['mcp'] });
    const servers = rows.filter(({ depth }) => depth === 1);
    expect(servers.map(({ label, count }) => `${label} ${count}`)).toEqual(['team_tracker 2', 'db 2']);
    expect((await context('summary')).waste).toMatchObject([{ subject: 'team_tracker', tokens: servers[0].tokens }]);
  });

  test.each([
    ['read twice', (session) => session.read('a.ts').read('a.ts'), 'twice'],
    ['mentioned, then read twice', (session) => session.mention('a.ts').read('a.ts').read('a.ts'), '3 times'],
    ['read in part, then whole', (session) => session.read('a.ts', { offset: 5, limit: 30 }).read('a.ts'), 'twice'],
    ['read whole, then in part', (session) => session.read('a.ts').read('a.ts', { offset: 5, limit: 30 }), 'twice'],
    ['read, then rewritten', (session) => session.read('a.ts').write('a.ts', source('gamma', 60)), 'twice'],
  ])('a file that is %s has copies', async (_, steps, times) => {
    expect(await wasteOf(steps)).toEqual([`a.ts is in the context ${times}`]);
  });

  test('edits, and reads of different parts, are not copies', async () => {
    const steps = (session) =>
      session
        .read('a.ts', { offset: 1, limit: 30 })
        .read('a.ts', { offset: 31, limit: 30 })
        .edit('a.ts', 'alpha1 ', 'x ');
    expect(await wasteOf(steps)).toEqual([]);
  });

  test('a giant output counts, and its preview does not', async () => {
    const steps = (session) => session.bash('cat big', source('log', 500)).bash('cat huge', source('log', 5000));
    expect(await wasteOf(steps)).toEqual(['cat big returned one very large output']);
  });
});

test.each([false, true])('a subagent reads much and returns little (background: %s)', async (background) => {
  const context = await ask((session) =>
    session
      .prompt('Review')
      .subagent({ description: 'Review both', prompt: 'Review', background }, (agent) =>
        agent.read('a.ts').read('b.ts').bash('ls', 'a.ts').reply('Both are fine'),
      )
      .reply('Fine'),
  );
  const [{ agent, read, returned }] = await context('subagents');
  expect(read).toMatchObject({ results: 3, files: 2, tokens: total(await context('reading', { agent })) });
  const [report] = await context('rows', { order: 'sent', filter: 'Both are fine' });
  expect(returned).toEqual({ tokens: report.tokens, event: report.item.event });
  expect((await context('chart')).map(({ name, indexes }) => [name, indexes])).toEqual([
    ['Main conversation', [0, 5]],
    ['Review both', [1, 2, 3, 4]],
  ]);
});

test("the client's own errands are not subagents", async () => {
  const context = await ask((session) =>
    session.prompt('Go').subagent({ description: 'x', prompt: 'Warmup' }, (agent) => agent.reply('Ready')),
  );
  expect(await context('subagents')).toEqual([]);
  expect((await context('chart')).at(-1)).toMatchObject({ name: 'Warm-up', delegated: false });
});

test('a size that the provider did not report is marked as an estimate', async () => {
  const usage = { input_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
  const context = await ask((session) => session.prompt('Go').override({ usage }).reply('Gone'));
  const { estimated, tokens } = await context('summary');
  expect([estimated, tokens > 1000]).toEqual([true, true]);
});

test('the command prints what the model saw, and refuses what it cannot answer', () => {
  const folders = fixture(FILES);
  const session = folders.session().prompt('Look').read('b.ts').reply('Seen');
  const { tokens, items } = folders.json('context', session.id, '--at', session.lastRequest);
  expect(total(items)).toBe(tokens);
  expect(items.at(-1)).toMatchObject({
    category: 'file',
    evidence: 'recorded',
    text: expect.stringContaining('1\texport const beta0'),
    source: { file: session.file, line: expect.any(Number) },
  });
  expect(folders.cli('context', session.id, '--item', String(items.length)).stdout).toBe(`${items.at(-1).text}\n`);
  expect(folders.cli('context', session.id, '--compare').stdout).toMatch(/entered +\d+ +file +Read result +b\.ts/);
  expect(folders.cli('context', session.id, '--at', '3')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no request "3"'),
  });
});
