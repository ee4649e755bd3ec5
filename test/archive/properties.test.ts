import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dump } from '#test/support/dump.ts';
import { fixture } from '#test/support/fixture.ts';
import { assistant, jsonl, user, writeTranscript } from '#test/support/records.ts';

function sample(generation, filler = 0) {
  const folders = fixture({ 'a.ts': 'const 名 = 1;\n', 'CLAUDE.md': 'Use tabs.\n' });
  const session = folders
    .session({ generation })
    .prompt('Always use tabs. 请修改')
    .read('a.ts')
    .changeOnDisk('a.ts', 'other\n')
    .edit('a.ts', '1', '2');
  for (let index = 0; index < filler; index++) session.bash(`seq ${index}`, `${index} 行\n`.repeat(3000));
  session
    .queuedPrompt('and this')
    .reply('Done')
    .idle(20)
    .compact('Summary')
    .prompt('go on')
    .write('b.ts', '  x\n')
    .apiError('API Error: 529')
    .prompt('again')
    .reply('ok');
  const bytes = readFileSync(session.file);
  rmSync(session.file);
  return { folders, bytes, id: session.id, file: session.file };
}

function view({ context: { sessions } }, id) {
  const { history, replay } = sessions.open(id);
  return {
    events: history.events.map((event) => [
      event.id,
      event.kind,
      event.turn,
      event.abandoned,
      event.source.line,
      history.text(event),
    ]),
    requests: replay.requests.map((request) => [
      request.id,
      request.keep,
      request.tail.map((item) => item.id),
      request.totals,
      request.log,
    ]),
  };
}

test.each(['B', 'D'])(
  'indexing a generation %s file in arbitrary pieces equals indexing it whole',
  async (generation) => {
    const { folders, bytes: clean, id, file } = sample(generation, 20);
    const awkward = `{"cut":\n${jsonl(assistant('late', 'prompt', 'answer')).trim()}${jsonl(user('prompt', 'gone', 'question'))}`;
    const bytes = Buffer.concat([clean, Buffer.from(awkward)]);
    writeFileSync(file, bytes);
    const whole = await folders.open();
    const expected = [dump(whole), view(whole, id)];
    expect(expected[0].transcripts[0].frames.length).toBeGreaterThan(1);
    let run = 0;
    const cut = fc.oneof(fc.nat(bytes.length), fc.integer({ min: clean.length - 3000, max: bytes.length }));
    const property = fc.asyncProperty(fc.array(fc.noBias(cut), { minLength: 4, maxLength: 12 }), async (cuts) => {
      writeFileSync(file, '');
      const service = await folders.open({ data: join(folders.base, `data-${run++}`) });
      const { sessions } = service.context;
      let written = 0;
      for (const end of [...cuts.sort((a, b) => a - b), bytes.length]) {
        appendFileSync(file, bytes.subarray(written, end));
        written = end;
        if ((await sessions.refresh()).length > 0) view(service, id);
      }
      expect([dump(service), view(service, id)]).toEqual(expected);
    });
    await fc.assert(property, { seed: 7, numRuns: 8, endOnFailure: true });
  },
);

const ODD_VALUES = [null, 0, -1, 1e300, '', 'x', '__proto__', true, [], [null], {}, { type: 7 }, [[]], '\ud800'];

/** Puts another value at one place, anywhere in a record. */
function mutate(value, choices) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  const [choice = 0, ...rest] = choices;
  if (keys.length === 0 || rest.length === 0) return ODD_VALUES[choice % ODD_VALUES.length];
  const key = keys[choice % keys.length];
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: mutate(value[key], rest) });
}

test.each(['A', 'B', 'D'])(
  'mutations of a generation %s transcript crash neither the parser nor an analysis',
  async (generation) => {
    const { folders, bytes } = sample(generation);
    const records = bytes
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const index = fc.noBias(fc.nat(records.length - 1));
    const change = fc.record({
      at: index,
      swap: fc.option(index, { freq: 2 }),
      path: fc.array(fc.noBias(fc.nat(999)), { minLength: 2, maxLength: 6 }),
    });
    const mutants = await fc.sample(fc.array(change, { minLength: 10, maxLength: 40 }), { seed: 11, numRuns: 60 });
    for (const [number, changes] of mutants.entries()) {
      const mutant = [...records];
      for (const { at, swap, path } of changes) {
        mutant[at] = mutate(mutant[at], path);
        if (swap !== null && number % 2) [mutant[at], mutant[swap]] = [mutant[swap], mutant[at]];
      }
      writeTranscript(folders, jsonl(...mutant), `-p/mutant-${number}.jsonl`);
    }
    const service = await folders.open();
    const { sessions } = service.context;
    expect(sessions.list()).toHaveLength(mutants.length);
    expect(sessions.indexer.status().problems).toEqual([]);
    for (const { id } of sessions.list()) {
      const { replay } = sessions.open(id);
      for (const request of replay.requests) {
        expect(replay.items(request).reduce((total, { tokens }) => total + tokens, 0)).toBe(request.tokens);
      }
    }
    expect((await service.call('findings.list', {})).length).toBeGreaterThan(0);
  },
);
