import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import type { Row, Shape } from '#shared/timeline/types.ts';
import { fixture } from '#test/support/fixture.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

function sketch(row: Row) {
  if (row.type === 'fold') return `fold: ${row.summary.replace(/ · \d+ (s|min).*/, '')}`;
  if (row.type === 'observed') return `observed: ${row.change.path}`;
  return `${'  '.repeat(row.depth)}${row.event.kind}: ${row.line}`;
}

async function timeline(folders: ReturnType<typeof fixture>, session: string) {
  const service = await folders.open();
  const page = (shape: Shape = {}, offset = 0, limit = 1000) =>
    service.call('timeline.rows', { session, shape, offset, limit });
  const events = async (shape: Shape = {}) => (await page(shape)).rows.filter((row) => row.type === 'event');
  const sketches = async (shape: Shape = {}) => (await page(shape)).rows.map(sketch);
  return { service, page, events, sketches };
}

async function twoTurns() {
  const folders = fixture({ 'src/cart.ts': 'const a = 1;\nconst b = 2;\nconst 总价 = 3;\n' });
  const session = folders
    .session({ generation: 'B' })
    .prompt('Fix the cart')
    .read('src/cart.ts', { offset: 2, limit: 1 })
    .edit('src/cart.ts', 'const b = 2;', 'const b = 5;')
    .bash('npm test', 'FAIL cart.test.ts', 1)
    .reply('Fixed')
    .prompt('Look around')
    .subagent({ description: 'Survey', prompt: 'List the modules' }, (agent) =>
      agent.read('src/cart.ts').reply('One module'),
    )
    .reply('Done');
  return { folders, session, ...(await timeline(folders, session.id)) };
}

test('results fold into their calls, with what came of each', async () => {
  const { events } = await twoTurns();
  const [prompt, read, edit, command] = await events();
  expect(prompt).toMatchObject({ body: { text: 'Fix the cart', clipped: false }, turn: { number: 1, folded: false } });
  expect(read).toMatchObject({ line: 'src/cart.ts', outcome: 'lines 2–2', failed: false });
  expect(edit?.outcome).toBe('+1 −1');
  expect(edit?.diff).toEqual([
    { sign: '-', text: 'const b = 2;' },
    { sign: '+', text: 'const b = 5;' },
  ]);
  expect(command).toMatchObject({ failed: true, body: { text: expect.stringContaining('FAIL cart.test.ts') } });
  expect((await events()).map(({ event }) => event.kind)).not.toContain('result');
});

test('a subagent opens under the call that started it', async () => {
  const { events, sketches } = await twoTurns();
  expect((await sketches()).slice(-2)).toEqual(['subagent: Survey', 'reply: Done']);
  const agent = (await events()).find((row) => row.agent)?.agent?.id ?? '';
  expect((await sketches({ agents: [agent] })).slice(-5)).toEqual([
    'subagent: Survey',
    '  task: List the modules',
    '  read: src/cart.ts',
    '  reply: One module',
    'reply: Done',
  ]);
});

test('a folded turn is its prompt, one line and its answer', async () => {
  const { sketches } = await twoTurns();
  expect(await sketches({ folded: true, flipped: [2] })).toEqual([
    'prompt: Fix the cart',
    'fold: 1 read · 1 edit · 1 command · 1 failed',
    'reply: Fixed',
    'prompt: Look around',
    'subagent: Survey',
    'reply: Done',
  ]);
});

test('filters reach into results, folded turns and closed subagents', async () => {
  const { events, sketches } = await twoTurns();
  expect(await sketches({ text: '总价', folded: true, kinds: ['read'] })).toEqual(['  read: src/cart.ts']);
  expect((await events({ text: '总价', kinds: ['read'] }))[0]?.match).toContain('const 总价 = 3;');
  expect(await sketches({ file: 'SRC\\cart', kinds: ['edit'] })).toEqual(['edit: src/cart.ts']);
  expect(await sketches({ kinds: ['error'] })).toEqual(['command: npm test']);
  expect(await sketches({ text: 'fail cart.' })).toEqual(['command: npm test']);
  expect(await sketches({ text: 'fail cart.*' })).toEqual([]);
});

test('a hidden event says what must be opened, and a result is found at its call', async () => {
  const { service, session, events } = await twoTurns();
  const [, inner] = await events({ kinds: ['read'] });
  const place = (shape: Shape) =>
    service.call('timeline.place', { session: session.id, shape, event: inner?.event.result });
  expect(await place({})).toMatchObject({ shown: false, turn: 2, agents: [inner?.event.agent] });
  const agents = (await place({}))?.agents;
  const { index = -1, shown } = (await place({ agents })) ?? {};
  expect([shown, (await events({ agents }))[index]?.id]).toEqual([true, inner?.id]);
});

test('pages add up to the whole, and an append joins a filtered timeline', async () => {
  const { service, session, page, sketches } = await twoTurns();
  const { rows, total } = await page();
  expect([...(await page({}, 0, 3)).rows, ...(await page({}, 3)).rows]).toEqual(rows);
  expect((await page({}, 500, 2)).offset).toBe(total - 2);
  expect(await sketches({ text: 'zebra' })).toEqual([]);
  session.prompt('Add a Zebra');
  await service.context.sessions.refresh();
  expect(await sketches({ text: 'zebra' })).toEqual(['prompt: Add a Zebra']);
});

test('rewound branches, damaged lines and observed changes keep their places', async () => {
  const folders = fixture();
  const session = folders.session({ generation: 'B' }).prompt('One').reply('1').prompt('Wrong').reply('2').rewind();
  session.idle(10);
  const time = session.now - 60_000;
  session.prompt('Right').reply('3').raw('{"type":"user","mess');
  const { events, sketches } = await timeline(folders, session.id);
  expect((await events()).filter(({ event }) => event.abandoned).map(({ line }) => line)).toEqual(['Wrong', '2']);
  const rows = await sketches({ observed: [{ path: '/memory/note.md', change: 'created', time }] });
  expect(rows.slice(-4)).toEqual(['observed: /memory/note.md', 'prompt: Right', 'reply: 3', 'damaged: Not valid JSON']);
});

test('text that the client wrote is shown without its envelope', async () => {
  const folders = fixture();
  const session = folders
    .session({ generation: 'B' })
    .localCommand('/cost', 'Total: $1')
    .prompt('<system-reminder>Sent at noon</system-reminder>\ncommit');
  const rows = await (await timeline(folders, session.id)).events();
  expect(rows.map(({ body, line }) => body?.text ?? line).slice(-3)).toEqual(['/cost', 'Total: $1', 'commit']);
});

test('a subagent that no call accounts for is still shown', async () => {
  const folders = fixture();
  const session = folders.session({ generation: 'B' }).prompt('Go').reply('Gone');
  const file = join(session.file.replace(/\.jsonl$/, ''), 'subagents', 'agent-a1.jsonl');
  const message = { role: 'user', content: 'Warmup' };
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    `${JSON.stringify({ type: 'user', uuid: 'u1', sessionId: session.id, isSidechain: true, agentId: 'a1', message })}\n`,
  );
  expect(await (await timeline(folders, session.id)).sketches()).toEqual(['prompt: Go', 'reply: Gone', 'task: Warmup']);
});

test('the inspector gets pictures, the whole of a spilled output and the raw line', async () => {
  const folders = fixture();
  const session = folders.session({ generation: 'B' });
  const spill = join(session.file.replace(/\.jsonl$/, ''), 'tool-results', 'big.txt');
  mkdirSync(dirname(spill), { recursive: true });
  writeFileSync(spill, 'start, middle and end');
  session
    .prompt([{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } }])
    .bash(
      'build',
      `<persisted-output>\nOutput too large (90KB). Full output saved to: ${spill}\n\nPreview:\nstart\n</persisted-output>`,
    );
  const { service, events } = await timeline(folders, session.id);
  const [image, command] = (await events({ kinds: ['image', 'command'] })).map(({ id }) => ({
    session: session.id,
    event: id,
  }));
  if (!image || !command) throw new Error('A row is missing');
  expect((await service.call('timeline.event', image)).pictures).toEqual([`data:image/png;base64,${PIXEL}`]);
  expect((await service.call('timeline.event', command)).partner?.spilled).toBe('start, middle and end');
  expect(JSON.parse(await service.call('timeline.line', command)).message.content[0].input.command).toBe('build');
  await expect(service.call('timeline.event', { ...image, event: 'nothing' })).rejects.toThrow('no event nothing');
});

test('thinking with no text has a row only when its kind is chosen', async () => {
  const folders = fixture();
  const session = folders.session().prompt('Go').think('').reply('Done').prompt('More').think('Hmm').reply('Yes');
  const { sketches } = await timeline(folders, session.id);
  expect((await sketches()).filter((row) => row.startsWith('thinking'))).toEqual(['thinking: Hmm']);
  expect(await sketches({ kinds: ['thinking'] })).toHaveLength(2);
});
