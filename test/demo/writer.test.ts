import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { messageHash } from '#shared/transcript/message-hash.ts';
import { fixture } from '#test/support/fixture.ts';

const FILES = { 'CLAUDE.md': 'Use tabs.\n', 'a.ts': 'one\ntwo\n', 'b.ts': 'three\n' };

const records = ({ file }) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const work = (session) =>
  session
    .prompt('Tidy up')
    .think('Look first.')
    .parallel((model) => model.read('a.ts').read('b.ts'))
    .edit('a.ts', 'one', 'uno')
    .subagent({ description: 'Check', prompt: 'Check b' }, (agent) => agent.read('b.ts').reply('Fine'))
    .reply('Done')
    .compact('Tidied a.ts')
    .prompt('Again')
    .reply('Nothing left');

const cacheReads = (session) =>
  records(session).flatMap(({ message }) => message?.usage?.cache_read_input_tokens ?? []);

test('the same steps give the same bytes', () => {
  const [first, second] = [1, 2].map(() => work(fixture(FILES).session({ cwd: '/home/dev/shop' })));
  expect(readFileSync(first.file, 'utf8')).toBe(readFileSync(second.file, 'utf8'));
});

test('every hash in the request log names a blob, a response or a run of results', () => {
  const log = records(work(fixture(FILES).session()));
  const messages = log.filter(({ type }) => type === 'user' || type === 'assistant');
  const groups = Map.groupBy(messages, ({ message }, at) => {
    const response = messages.slice(0, at + 1).findLast(({ type }) => type === 'assistant');
    return `${message.role} ${response?.message.id}`;
  });
  const known = [...groups.values()].map((group) =>
    messageHash({ role: group[0].message.role, content: group.flatMap(({ message }) => message.content) }),
  );
  known.push(...log.filter(({ type }) => type === 'api-request-blob').map(({ message }) => messageHash(message)));
  const hashes = log.flatMap(({ tail }) => tail ?? []);
  expect(hashes).toHaveLength(12);
  expect(known).toEqual(expect.arrayContaining(hashes));
});

test.each([
  ['A', [false, false, false]],
  ['B', [true, false, false]],
  ['C', [true, true, false]],
  ['D', [true, true, true]],
])('generation %s records what it should', (generation, expected) => {
  const log = records(work(fixture(FILES).session({ generation })).mention('b.ts'));
  expect(['attachment', 'rendered', 'requestRef'].map((key) => log.some((record) => key in record))).toEqual(expected);
});

test('the cache is read until it expires or the model changes', () => {
  const session = fixture().session().prompt('1').reply('a').prompt('2').reply('b');
  session.idle(6).prompt('3').reply('c').prompt('4').reply('d').switchModel('claude-sonnet-5-5').prompt('5').reply('e');
  expect(cacheReads(session).map((tokens) => tokens > 0)).toEqual([false, true, false, true, false]);
});

test('an edit of a silently changed file recovers or fails as the real tool does', () => {
  const outcome = (generation, before) => {
    const session = fixture(FILES).session({ generation }).prompt('Go').read('a.ts');
    return records(session.changeOnDisk('a.ts', 'one\n2\n').edit('a.ts', before, 'x')).at(-1).toolUseResult;
  };
  expect(outcome('D', 'one').staleRecovered).toBe(true);
  expect(outcome('D', 'two')).toMatch(/modified since read/);
  expect(outcome('A', 'one')).toMatch(/modified since read/);
});
