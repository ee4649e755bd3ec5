import { describe, expect, test } from 'vitest';
import { agrees } from '#shared/cache/ledger.ts';
import type { JsonObject } from '#shared/transcript/json.ts';
import { fixture } from '#test/support/fixture.ts';
import { answering, cachedBy, carryOn, study, warmSession, writtenBy } from './sessions.ts';

describe.each(['A', 'B', 'C', 'D'] as const)('generation %s', (generation) => {
  test('an edit and a reminder land at the tail and keep the prefix', () => {
    const transcript = warmSession({ generation }).prompt('Change it.').read('a.ts').edit('a.ts', '1', '2');
    const { ledger } = study(transcript.changeOnDisk('a.ts', 'const a = 3;\n').remind('a.ts').reply('Seen.'));
    expect(ledger.map(({ loss }) => loss)).toEqual(ledger.map(() => null));
    expect(ledger.map(({ prediction }) => prediction.read)).toEqual(ledger.map(({ step }) => step.outcome.read));
  });

  test('each model has a cache of its own, which is still there on switching back', () => {
    const transcript = warmSession({ generation });
    const cached = cachedBy(transcript);
    expect(study(carryOn(transcript.switchModel('claude-sonnet-5'))).last.prediction.read).toBe(0);
    expect(study(carryOn(transcript.switchModel('claude-opus-5-5'))).last.prediction.read).toBe(cached);
  });

  test('a rewind reads the entry from before the abandoned turn', () => {
    const transcript = warmSession({ generation });
    const cached = cachedBy(transcript);
    const { last } = study(carryOn(transcript.prompt('No.').reply('Then not.').rewind()));
    expect(last.prediction.read).toBe(cached);
    expect(last.loss).toMatchObject({ cause: 'messages-changed', expected: true });
  });
});

test.each([
  ['5m', 4, true],
  ['5m', 5, false],
  ['1h', 59, true],
  ['1h', 60, false],
] as const)('a %s entry after %i idle minutes and the typing: alive is %s', (lifetime, minutes, alive) => {
  const transcript = warmSession({ lifetime });
  const cached = cachedBy(transcript);
  expect(study(carryOn(transcript.idle(minutes))).last.prediction.read).toBe(alive ? cached : 0);
});

test('the lifetime counts from the start of a request, however long its answer took', () => {
  const transcript = warmSession().prompt('Write it all.').reply('word '.repeat(8000));
  expect(study(carryOn(transcript)).last).toMatchObject({ prediction: { read: 0 }, loss: { cause: 'ttl-expired' } });
});

test('a hit renews the entry that it reads', () => {
  const transcript = warmSession();
  const cached = cachedBy(transcript);
  carryOn(transcript.idle(3)).idle(3).rewind();
  expect(study(transcript.prompt('Another way.').reply('Done.')).last.prediction.read).toBe(cached);
});

test('a recap renews the entry, and caches the last reply', () => {
  const transcript = warmSession({ generation: 'B' });
  const before = study(transcript).last.step.request;
  transcript.idle(3).record({ type: 'system', subtype: 'away_summary', content: 'You were checking rows.' });
  const { prediction } = study(carryOn(transcript.idle(3))).last;
  expect(prediction).toMatchObject({ from: 'reply', read: before.tokens + before.response.usage.output });
});

test.each([
  ['2.0.55', 'request', 'request'],
  ['2.1.9', 'reply', 'request'],
  ['2.1.96', 'request', 'request'],
  ['2.1.200', 'request', 'reply'],
])('in %s the read after a prompt is from the %s, and after a recap from the %s', (release, prompted, recapped) => {
  const from = (...records: JsonObject[]) => {
    const transcript = warmSession({ generation: 'A' });
    for (const record of records) transcript.record(record);
    return study(writtenBy(release, carryOn(transcript))).last.prediction.from;
  };
  expect([from(), from({ type: 'system', subtype: 'away_summary', content: '' })]).toEqual([prompted, recapped]);
  expect(from({ type: 'queue-operation', operation: 'dequeue' })).toBe('request');
});

test('a session that goes against what is usual twice is believed', () => {
  const transcript = warmSession({ generation: 'A' });
  for (const _ of [1, 2]) carryOn(answering(transcript, cachedBy(transcript) + 40, 60));
  const turns = study(carryOn(transcript)).ledger.slice(-3);
  expect(turns.map(({ prediction }) => prediction.from)).toEqual(['request', 'request', 'reply']);
});

test('a read looks back 20 positions, and a run of calls or of results is one', () => {
  const transcript = warmSession({ lifetime: '1h' }).prompt('All at once.');
  transcript.parallel((actor) => Array.from({ length: 15 }, (_, n) => actor.bash(`echo ${n}`, `${n}`)));
  expect(study(transcript.reply('Done.')).last.prediction.from).toBe('request');
  for (let n = 0; n < 20; n++) transcript.prompt(`Thought ${n}`);
  expect(study(transcript.reply('Noted.')).last.prediction.from).toBe('head');
});

test('after a compaction the tools and system prompt are read, unless they are below the minimum', () => {
  const compacted = (model: string) => study(carryOn(warmSession({ model }).compact('Rows are fine.'))).last;
  const { prediction, step } = compacted('claude-opus-5-5');
  expect(prediction.from).toBe('head');
  expect((prediction.read ?? 0) / (step.outcome.read ?? 0)).toBeCloseTo(1, 0);
  expect(compacted('claude-opus-4-6').prediction.read).toBe(0);
});

test('what a first request read is expected to outlive a pause, until it is seen not to', () => {
  const transcript = answering(fixture().session({ generation: 'A' }), 12_000, 3000)
    .prompt('Hello.')
    .reply('Hello.');
  expect(study(carryOn(answering(transcript.idle(10), 0, 15_100))).last.prediction.read).toBe(12_000);
  expect(study(carryOn(transcript.idle(10))).last.prediction.read).toBe(0);
});

test('a change of effort loses the messages only on models where it is known to', () => {
  const readAfter = (model: string, efforts: (string | undefined)[]) => {
    const transcript = warmSession({ generation: 'B', model });
    for (const effort of efforts) carryOn(transcript.override({ record: { effort } }));
    return study(transcript).last.prediction.from;
  };
  expect(readAfter('claude-opus-5', ['low', 'low', 'max'])).toBe('head');
  expect(readAfter('claude-opus-5', [undefined, 'max'])).toBe('request');
  expect(readAfter('claude-opus-5-5', ['low', 'max'])).toBe('request');
});

test('a provider that reports reads alone is taken to cache each prompt whole', () => {
  const transcript = fixture().session({ generation: 'A', model: 'glm-5' });
  for (const [input, read] of [
    [9488, 512],
    [200, 9984],
  ]) {
    carryOn(
      transcript.override({
        message: { usage: { input_tokens: input, cache_read_input_tokens: read, output_tokens: 5 } },
      }),
    );
  }
  expect(study(transcript).last).toMatchObject({ prediction: { read: 10_000 }, loss: null });
});

test('nothing is predicted for a provider that reports no cache figures', () => {
  const transcript = fixture().session({ generation: 'A', model: 'glm-4.7' });
  const usage = { input_tokens: 900, output_tokens: 5 };
  for (const text of ['One', 'Two']) transcript.prompt(text).override({ message: { usage } }).reply(text);
  const { ledger } = study(transcript);
  expect(ledger.map((account) => [account.prediction.read, agrees(account), account.loss])).toEqual([
    [null, null, null],
    [null, null, null],
  ]);
});
