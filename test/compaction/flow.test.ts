import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyseCompaction } from '#shared/compaction/analysis.ts';
import { cutsOf, previewsOf } from '#shared/compaction/cuts.ts';
import { flowOf } from '#shared/compaction/flow/flow.ts';
import { layOutFlow } from '#shared/compaction/flow-layout.ts';
import { FATES } from '#shared/compaction/types.ts';
import { CATEGORIES } from '#shared/context/types.ts';
import { fixture } from '#test/support/fixture.ts';
import { nothingSaved, opened } from './sessions.ts';

const FILES = {
  'CLAUDE.md': 'Be brief.',
  'db/CLAUDE.md': 'Use transactions.',
  'cart.ts': 'cart\n',
  'tax.ts': 'tax\n',
  'order.ts': 'order\n',
};

function flows(transcript: { file: string }) {
  const session = opened(transcript);
  return cutsOf(session).map(({ loss }) => flowOf(session, loss.id));
}

function compacted(generation: 'A' | 'B' | 'D') {
  const transcript = fixture(FILES)
    .session({ generation })
    .prompt('Explain the rounding of invoice totals')
    .read('cart.ts')
    .read('tax.ts')
    .read('order.ts')
    .nestedInstructions('db/CLAUDE.md')
    .attachment(
      { type: 'hook_additional_context', content: ['Deploys are frozen'], hookName: 'SessionStart' },
      'Deploys are frozen',
    )
    .tool(
      'TodoWrite',
      { todos: ['Rewrite rounding helper', 'Benchmark exporter'].map((content) => ({ content, status: 'pending' })) },
      'ok',
    )
    .bash('make test', 'Error: socket refused by ledger', 1)
    .reply("Caching the rates didn't work.")
    .prompt('What about the weather widget')
    .reply('It is unrelated.')
    .prompt('Thanks')
    .reply('Welcome.')
    .changeOnDisk('order.ts', 'order, revised\n')
    .compact(
      '1. Request:\n   Explain the rounding of invoice totals.\n   - tax.ts holds the rates\n   - Next: rewrite the rounding helper',
      { reattach: ['order.ts'] },
    )
    .prompt('Go on')
    .read('cart.ts')
    .read('cart.ts')
    .bash('make test', 'passed')
    .bash('make lint')
    .reply('Done');
  const [flow] = flows(transcript);
  if (!flow) throw new Error('No compaction was found.');
  return { flow, outcomes: Object.fromEntries(flow.belongings.map(({ name, outcome }) => [name, outcome])) };
}

test('reads the fate of each thing from the records', () => {
  expect(compacted('D').outcomes).toMatchObject({
    'cart.ts': 'Nothing left',
    'tax.ts': 'Named in the summary',
    'order.ts': 'Path only',
    'CLAUDE.md': 'Content back',
    'db/CLAUDE.md': 'Gone until a matching file is read',
    'SessionStart Deploys are frozen': 'Nothing left',
    'Rewrite rounding helper': 'Mentioned in the summary',
    'Benchmark exporter': 'Nothing left',
    'Error: socket refused by ledger': 'Nothing left',
    "Caching the rates didn't work.": 'Nothing left',
  });
  expect(compacted('B').outcomes['order.ts']).toBe('Content back, with lines it had not seen');
});

test('an old log does not prove that a file stayed away', () => {
  const { flow } = compacted('A');
  expect(flow.reattachmentsRecorded).toBe(false);
  expect(flow.belongings.find(({ name }) => name === 'cart.ts')?.evidence).toBe('unverified');
});

test('bands account for every item, the kept last reply included', () => {
  const { bands, items } = compacted('D').flow;
  const total = (sized: { tokens: number }[]) => sized.reduce((sum, { tokens }) => sum + tokens, 0);
  expect(total(bands)).toBe(total(items));
  expect(items.filter(({ category, fate }) => category === 'reply' && fate === 'kept')).toMatchObject([
    { label: 'Welcome.' },
  ]);
});

test('links passages to their origins, so that a skipped turn shows', () => {
  const { summary, turns } = compacted('D').flow;
  expect(summary?.passages.find(({ text }) => text.startsWith('Explain'))?.origins).toMatchObject([
    { turn: 1, label: expect.stringContaining('Explain') },
  ]);
  expect(turns.filter(({ passages }) => passages.length === 0).map(({ label }) => label)).toContain(
    'What about the weather widget',
  );
});

test('the price counts each dropped result once', () => {
  expect(compacted('D').flow.repeats).toMatchObject([
    { kind: 'read', label: 'cart.ts', identical: true, tokens: expect.toSatisfy((tokens) => tokens > 0) },
    { kind: 'command', label: 'make test', identical: false },
  ]);
});

test('compactions with no request between or after them are listed', () => {
  const transcript = fixture()
    .session()
    .prompt('Start')
    .reply('Ready')
    .compact('One', { trigger: 'manual' })
    .compact('Two');
  transcript.record({ type: 'system', subtype: 'informational', content: 'Compacted while idle' });
  expect(flows(transcript).map(({ loss }) => [loss.kind, loss.number, loss.tokensAfter])).toEqual([
    ['manual', 1, null],
    ['idle', 2, null],
  ]);
});

const usage = (tokens: number) => ({
  usage: { input_tokens: tokens, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 },
});

test('a prompt that shrinks without a record is an inferred loss of the oldest results', () => {
  const transcript = fixture().session({ generation: 'A' }).prompt('Start');
  for (let run = 0; run < 8; run++) transcript.bash(`dump ${run}`, 'row of data\n'.repeat(2000));
  transcript.reply('Read');
  const before = opened(transcript).replay.requests.at(-1)?.tokens ?? 0;
  transcript
    .prompt('Go on')
    .override(usage(before - 25_000))
    .reply('Done');
  const [flow] = flows(transcript);
  expect(flow?.loss).toMatchObject({ kind: 'silent', evidence: 'inferred' });
  expect(flow?.loss.description).toMatch(/Clearing the oldest \d+ tool results/);
  expect(flow?.items.find(({ fate, event }) => fate === 'gone' && event)?.label).toBe('Bash result: dump 0');
  expect(analyseCompaction(opened(transcript), nothingSaved).findings).toMatchObject([{ kind: 'silent-context-loss' }]);
});

test('a shrink that earlier thinking explains is described as that', () => {
  const transcript = fixture().session({ generation: 'A' }).prompt('Start');
  transcript.think('one more step '.repeat(6000)).bash('ls', 'a.ts').reply('Read');
  const { replay } = opened(transcript);
  const thinking = replay.items(replay.requests.at(-1)).find(({ item }) => item.category === 'thinking');
  transcript
    .prompt('Go on')
    .override(usage(replay.requests.at(-1).tokens - thinking.tokens + 100))
    .reply('Done');
  const [flow] = flows(transcript);
  expect(flow?.bands.filter(({ fate }) => fate === 'gone').map(({ category }) => category)).toEqual(['thinking']);
  expect(flow?.loss.description).toContain("Dropping the model's earlier thinking");
});

test('a shrink that only images explain is their eviction', () => {
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
  const transcript = fixture().session({ generation: 'A' }).override(usage(10_000)).prompt('Start').reply('Ready');
  transcript
    .prompt(Array(20).fill(image))
    .override(usage(35_000))
    .reply('Seen')
    .prompt('Go on')
    .override(usage(22_500))
    .reply('Done');
  const [flow] = flows(transcript);
  expect(flow?.loss.kind).toBe('images');
  expect(flow?.bands.find(({ fate, category }) => fate === 'gone' && category === 'prompt')?.items).toBe(10);
});

test('recorded clearings and previews are found', () => {
  const transcript = fixture()
    .session({ generation: 'A' })
    .prompt('Start')
    .bash('dump', '<persisted-output>\nOutput too large (48.2KB). Full output saved to: /x/y.txt')
    .reply('Read');
  const compactedToolIds = opened(transcript).history.events.flatMap(({ kind, toolUseId }) =>
    kind === 'command' ? toolUseId : [],
  );
  transcript
    .record({ type: 'system', subtype: 'microcompact_boundary', microcompactMetadata: { compactedToolIds } })
    .prompt('Go on')
    .reply('Done');
  expect(flows(transcript)).toMatchObject([
    { loss: { kind: 'clearing', evidence: 'recorded', description: expect.stringContaining('1 old tool result') } },
  ]);
  expect(previewsOf(opened(transcript))).toMatchObject([{ label: 'dump', fullSize: '48.2KB' }]);
});

test('labels never overlap, however uneven the bands', () => {
  const band = fc.record({
    category: fc.constantFrom(...CATEGORIES),
    fate: fc.constantFrom(...FATES),
    tokens: fc.integer({ min: 1, max: 900_000 }),
    items: fc.constant(1),
  });
  fc.assert(
    fc.property(fc.array(band, { minLength: 1, maxLength: 30 }), (bands) => {
      const { categories, fates, height } = layOutFlow(bands, { width: 200, height: 190 });
      for (const column of [categories, fates]) {
        for (const [position, { labelY }] of column.entries()) {
          expect(labelY - (column[position - 1]?.labelY ?? -8)).toBeGreaterThan(15.9);
          expect(labelY).toBeLessThan(height);
        }
      }
    }),
    { seed: 4 },
  );
});

test('a plan file that is attached again counts as back', () => {
  const transcript = fixture().session().prompt('Plan it').write('plan.md', 'Step one\n').reply('Planned');
  const planFilePath = opened(transcript).history.events.find(({ kind }) => kind === 'write')?.path;
  transcript
    .prompt('Next')
    .reply('Done')
    .compact('Work went on.')
    .attachment({ type: 'plan_file_reference', planFilePath, planContent: 'Step one\n' }, 'Step one\n')
    .prompt('Go on')
    .reply('Going');
  expect(flows(transcript)[0]?.belongings).toContainEqual(
    expect.objectContaining({ name: 'plan.md', fate: 'reloaded' }),
  );
});
