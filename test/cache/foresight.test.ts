import { readFileSync, writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Transcript } from '#electron/demo/writer/transcript.ts';
import type { Account } from '#shared/cache/ledger.ts';
import { fixture } from '#test/support/fixture.ts';
import { carryOn, output, study, warmUp } from './sessions.ts';

const ACTS: Record<string, (transcript: Transcript) => unknown> = {
  turn: carryOn,
  tool: (transcript) =>
    transcript.prompt('Run it.').think('Hm.').bash('run', output(3000)).bash('again', output(800)).bash('last', 'ok'),
  pause: (transcript) => carryOn(transcript.idle(7)),
  recap: (transcript) => carryOn(transcript.idle(3).record({ type: 'system', subtype: 'away_summary', content: '' })),
  model: (transcript) => carryOn(transcript.switchModel('claude-sonnet-4-5')),
  system: (transcript) => carryOn(transcript.changeSystem('Be brief.')),
  tools: (transcript) => carryOn(transcript.changeTools({ remove: ['Glob'] })),
  compaction: (transcript) => carryOn(transcript.compact('So far so good.')),
  rewind: (transcript) => carryOn(carryOn(transcript).rewind()),
  interrupt: (transcript) => carryOn(transcript.prompt('Wait.').bash('slow', 'ok').interrupt()),
  exit: (transcript) => carryOn(transcript.localCommand('/exit', 'Bye').resume()),
};

const tokens = fc.oneof(fc.constant(0), fc.nat(3000), fc.nat(3000), fc.nat(90_000));

const answer = fc.record({
  usage: fc.record({
    input_tokens: tokens,
    cache_read_input_tokens: fc.option(tokens, { nil: undefined }),
    cache_creation_input_tokens: tokens,
    cache_creation: fc.record({ ephemeral_1h_input_tokens: tokens }),
    output_tokens: tokens,
    speed: fc.constantFrom('standard', 'fast'),
  }),
  diagnostics: fc.record({ cache_miss_reason: fc.record({ type: fc.constantFrom('tools_changed', 'unavailable') }) }),
});

/** Gives every response from `first` on one of the answers. */
function replaceAnswers(file: string, first: string, answers: object[]) {
  const records = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const later = records.slice(records.findIndex(({ message }) => message?.id === first));
  const ids = [...new Set(later.map(({ message }) => message?.id))];
  for (const { message } of later) {
    if (message?.usage) Object.assign(message, answers[ids.indexOf(message.id) % answers.length]);
  }
  writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}

test('a prediction uses no usage or diagnostics of its own request or of a later one', () => {
  const folders = fixture();
  const shrinks: string[] = [];
  const property = fc.property(
    fc.constantFrom('A', 'B', 'C', 'D'),
    fc.array(fc.constantFrom(...Object.keys(ACTS)), { minLength: 1, maxLength: 6 }),
    fc.nat(),
    fc.array(answer, { minLength: 1, maxLength: 3 }),
    (generation, acts, choice, answers) => {
      const transcript = warmUp(folders.session({ generation }), 30_000);
      ACTS.tool?.(transcript);
      for (const act of acts) ACTS[act]?.(transcript);
      const at = choice % transcript.requests.length;
      const predictions = () =>
        study(transcript)
          .ledger.slice(0, at + 1)
          .map(({ prediction }) => [prediction.read, prediction.from]);
      const honest = predictions();
      replaceAnswers(transcript.file, transcript.requests[at] as string, answers);
      expect(predictions()).toEqual(honest);
      const { transition, keep, previous } = (study(transcript).ledger[at] as Account).step.request;
      if (transition === 'silent-shrink' && previous && keep < previous.keep) shrinks.push(transcript.id);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 100 });
  // Replay infers a silent shrink from the request's own usage, so that is where an answer could leak.
  expect(shrinks.length).toBeGreaterThan(2);
});
