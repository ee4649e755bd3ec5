import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { carried, opened } from '#test/support/opened.ts';
import { assistant, call, jsonl, record, result, user, writeTranscript } from '#test/support/records.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);

function busySession(folders, generation) {
  return folders
    .session({ generation })
    .prompt('first prompt')
    .mention('a.ts')
    .think('a thought')
    .parallel((model) => model.read('a.ts').bash('ls', 'listing'))
    .queuedPrompt('queued words')
    .reply('first reply')
    .prompt('abandoned prompt')
    .reply('abandoned reply')
    .rewind()
    .prompt('second prompt')
    .subagent({ description: 'Look', prompt: 'the task' }, (agent) => agent.read('a.ts').reply('the report'))
    .reply('second reply')
    .compact('the summary')
    .prompt('third prompt')
    .reply('third reply');
}

const files = { 'a.ts': 'const a = 1;\n', 'CLAUDE.md': 'Use tabs.\n' };

test.each(['A', 'B', 'C', 'D'])(
  'generation %s: items sum to the recorded size and follow from base, keep and tail',
  async (generation) => {
    const folders = fixture(files);
    const { id } = busySession(folders, generation);
    const { replay } = (await folders.open()).context.sessions.open(id);
    const messages = (request) => (request ? [...messages(request.base).slice(0, request.keep), ...request.tail] : []);
    expect(replay.requests.filter(({ agent }) => !agent).map(({ transition }) => transition)).toEqual([
      'first',
      'growth',
      'growth',
      'rewind',
      'growth',
      'compaction',
    ]);
    for (const request of replay.requests) {
      const items = replay.items(request);
      expect(sum(items.map(({ tokens }) => tokens))).toBe(request.response.promptTokens);
      expect(sum(request.totals)).toBe(request.tokens);
      expect(items.map(({ item }) => item).filter(({ category }) => category !== 'unrecorded')).toEqual([
        ...request.head,
        ...messages(request),
      ]);
      expect(request.log !== null).toBe(generation === 'D');
      expect(request.head.length > 0).toBe(generation >= 'C');
    }
  },
);

describe('the request log', () => {
  const eventsCarried = ({ replay }) =>
    replay.requests.map((request) =>
      replay
        .items(request)
        .flatMap(({ item }) => item.event?.origin ?? [])
        .sort(),
    );

  async function rewritten(change) {
    const folders = fixture(files);
    const { id, file } = busySession(folders, 'D');
    writeFileSync(file, change(readFileSync(file, 'utf8')));
    return (await folders.open()).context.sessions.open(id);
  }

  test('and inference give the same items', async () => {
    const inferred = await rewritten((text) => text.replace(/^.*"type":"api-request.*\n/gm, ''));
    expect(inferred.replay.requests[0].log).toBeNull();
    expect(eventsCarried(inferred)).toEqual(eventsCarried(await rewritten((text) => text)));
  });

  test('is not trusted where a message does not match its hash', async () => {
    const { replay } = await rewritten((text) => text.replace('first reply', 'forged reply'));
    expect(
      replay.requests
        .filter(({ agent }) => !agent)
        .slice(0, 3)
        .map(({ log }) => log !== null),
    ).toEqual([true, true, false]);
  });

  test("of a fork's copies is found in its ancestor", () => {
    const folders = fixture(files);
    const parent = folders
      .session()
      .prompt('hello')
      .reply('hi')
      .prompt('ABANDONED')
      .reply('ABANDONED')
      .rewind()
      .prompt('again')
      .reply('yes');
    const records = readFileSync(parent.file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const copies = records
      .filter((one) => one.uuid && !JSON.stringify(one).includes('ABANDONED'))
      .map((one) => ({ ...one, sessionId: 'fork', requestSessionId: parent.id }));
    writeTranscript(folders, jsonl(...copies), '-p/fork.jsonl');
    const items = (session) =>
      folders.json('context', session, '--at', parent.lastRequest).items.map(({ text, tokens }) => [text, tokens]);
    expect(items('fork')).toEqual(items(parent.id));
  });
});

describe('a partial compaction', () => {
  const turns = [user('a', null, 'A'), assistant('b', 'a', 'B'), user('c', 'b', 'C'), assistant('d', 'c', 'D')];
  const compacted = (anchorUuid, headUuid, tailUuid) =>
    opened(
      jsonl(
        ...turns,
        record('x', null, {
          type: 'system',
          subtype: 'compact_boundary',
          logicalParentUuid: 'b',
          compactMetadata: { messagesSummarized: 2, preservedSegment: { anchorUuid, headUuid, tailUuid } },
        }),
        user('s', 'x', 'summary', { isCompactSummary: true }),
        user('e', 's', 'E'),
        assistant('f', 'e', 'F'),
      ),
    );

  test('from here keeps the start, ahead of the summary', async () => {
    expect(carried((await compacted('x', 'a', 'b')).session, 'msg_f')).toEqual(['A', 'B', 'summary', 'E']);
  });

  test('up to here keeps the end, after the summary', async () => {
    expect(carried((await compacted('s', 'c', 'd')).session, 'msg_f')).toEqual(['summary', 'C', 'D', 'E']);
  });
});

describe('cleared results', () => {
  const sized = (input_tokens) => ({ usage: { input_tokens, output_tokens: 1 } });
  const reads = Array.from({ length: 6 }, (_, index) => [
    assistant(
      `c${index}`,
      index ? `r${index - 1}` : 'a',
      call(`t${index}`, 'Bash', { command: 'cat' }),
      sized(30_000 + index * 10_000),
    ),
    result(`r${index}`, `c${index}`, `t${index}`, String(index).repeat(30_000)),
  ]).flat();
  const states = ({ replay }) =>
    replay
      .items(replay.request('msg_z'))
      .flatMap(({ item }) => (item.event?.kind === 'result' ? `${item.state} ${item.evidence}` : []));
  const intact = (count) => Array(count).fill('intact recorded');

  test('are read from a record', async () => {
    const boundary = record('m', 'r5', {
      type: 'system',
      subtype: 'microcompact_boundary',
      microcompactMetadata: { compactedToolIds: ['t0'] },
    });
    const { session } = await opened(
      jsonl(user('a', null, 'A'), ...reads, boundary, assistant('z', 'm', 'Z', sized(80_000))),
    );
    expect(states(session)).toEqual(['cleared recorded', ...intact(5)]);
  });

  test('are inferred from a fall in usage', async () => {
    const { session } = await opened(jsonl(user('a', null, 'A'), ...reads, assistant('z', 'r5', 'Z', sized(60_000))));
    expect(states(session)).toEqual([...Array(3).fill('cleared inferred'), ...intact(3)]);
    expect(session.replay.request('msg_z').transition).toBe('silent-shrink');
  });

  test('are inferred where a new result hides the fall, if the cache broke', async () => {
    const after = async (input_tokens, cache_read_input_tokens) => {
      const usage = { input_tokens, cache_read_input_tokens, output_tokens: 1 };
      return states(
        (await opened(jsonl(user('a', null, 'A'), ...reads, assistant('z', 'r5', 'Z', { usage })))).session,
      );
    };
    expect(await after(58_000, 20_000)).toEqual(['cleared inferred', ...intact(5)]);
    expect(await after(0, 78_000)).toEqual(intact(6));
  });

  test('are not invented for a fall that the unrecorded tools can explain', async () => {
    const { session } = await opened(
      jsonl(
        user('a', null, 'A'),
        assistant('b', 'a', 'B', sized(60_000)),
        user('c', 'b', 'C'),
        assistant('z', 'c', 'Z', sized(40_000)),
      ),
    );
    expect(session.replay.request('msg_z').transition).toBe('growth');
  });
});
