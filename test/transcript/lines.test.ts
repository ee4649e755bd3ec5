import { describe, expect, test } from 'vitest';
import { MAX_LINE_BYTES, MAX_NESTING } from '#shared/transcript/lines.ts';
import { fixture } from '#test/support/fixture.ts';
import { opened, textsOf } from '#test/support/opened.ts';
import { assistant, jsonl, record, user, writeTranscript } from '#test/support/records.ts';

const [one, two, three] = [
  user('a', null, 'one\u2028line'),
  assistant('b', 'a', 'two {"x"} \\'),
  user('c', 'b', 'three'),
].map((value) => JSON.stringify(value)) as [string, string, string];

describe('every intact record is recovered', () => {
  test.each([
    ['a byte-order mark', `\ufeff${one}\n${two}\n${three}\n`, [1, 2, 3]],
    ['CRLF', `${one}\r\n${two}\r\n${three}\r\n`, [1, 2, 3]],
    ['blank lines', `\n${one}\n  \n${two}\n${three}\n\n`, [2, 4, 5]],
    ['no final newline', `${one}\n${two}\n${three}`, [1, 2, 3]],
    ['two records on one line', `${one}${two}\n${three}\n`, [1, 1, 2]],
    ['NUL bytes before a record', `${one}\n\0\0\0${two}\n${three}\n`, [1, 2, 3]],
    ['a half-written last line', `${one}\n${two}\n${three}\n{"type":"user","mess`, [1, 2, 3]],
  ])('%s', async (_, content, lines) => {
    const { history, sessions } = await opened(content);
    expect(history.events.map((event) => history.text(event))).toEqual(['one\u2028line', 'two {"x"} \\', 'three']);
    expect(history.events.map(({ source }) => source.line)).toEqual(lines);
    expect(sessions.totals()).toEqual({ sessions: 1, records: 3, unreadable: 0 });
  });
});

describe('a damaged line is counted, shown with its number, and stops nothing', () => {
  const deep = `{"type":"user","message":{"content":${'['.repeat(MAX_NESTING)}${']'.repeat(MAX_NESTING)}}}`;
  test.each([
    ['a cut line', two.slice(0, 60), 'Not valid JSON'],
    ['a line cut just after an inner object', two.slice(0, two.indexOf('}]') + 1), 'Not valid JSON'],
    ['an array', '[1,2]', 'Valid JSON, but not a record'],
    ['null', 'null', 'Valid JSON, but not a record'],
    ['an object with no type', '{"a":1}', 'Valid JSON, but not a record'],
    ['a message of the wrong shape', '{"type":"user","message":7}', 'A record of type user without a message'],
    ['nesting past the limit', deep, 'Nested more than 500 levels deep'],
  ])('%s', async (_, line, label) => {
    const { history, session, sessions } = await opened(`${one}\n${line}\n${three}\n`);
    expect(history.events[1]).toMatchObject({ kind: 'damaged', label, source: { line: 2 } });
    expect(textsOf(session, 'damaged')).toEqual([line]);
    expect(textsOf(session, 'prompt')).toEqual(['one\u2028line', 'three']);
    expect(sessions.totals()).toEqual({ sessions: 1, records: 2, unreadable: 1 });
  });

  test('a record written straight after a cut one', async () => {
    const { session, sessions } = await opened(`${one}\n${two.slice(0, 75)}${three}\n`);
    expect(textsOf(session, 'prompt')).toEqual(['one\u2028line', 'three']);
    expect(sessions.totals().unreadable).toBe(1);
  });

  test('a line past the size limit', async () => {
    const long = Buffer.alloc(MAX_LINE_BYTES + 2 ** 20, 'x');
    const { history, session, sessions } = await opened(
      Buffer.concat([Buffer.from(`${one}\n`), long, Buffer.from(`\n${three}\n`)]),
    );
    expect(history.events.map(({ label, source }) => [source.line, label])).toEqual([
      [1, 'one line'],
      [2, 'Longer than the limit of 128 MB a line'],
      [3, 'three'],
    ]);
    expect(textsOf(session, 'prompt').at(-1)).toBe('three');
    expect(sessions.totals().unreadable).toBe(1);
  });
});

test('a 50 MB line is an ordinary record', async () => {
  const text = `${'long line '.repeat(5_000_000)}end`;
  const { session } = await opened(jsonl(user('a', null, text), assistant('b', 'a', 'after')));
  expect(textsOf(session, 'prompt')[0] === text).toBe(true);
  expect(textsOf(session, 'reply')).toEqual(['after']);
});

test('an unknown record type is kept and shown', async () => {
  const { history } = await opened(jsonl(user('a', null, 'hello'), record('b', 'a', { type: 'hologram', depth: 3 })));
  expect(history.events[1]).toMatchObject({ kind: 'unknown', name: 'hologram' });
  expect(history.record(history.events[1]).depth).toBe(3);
});

test('empty and title-only files are no sessions', () => {
  const folders = fixture();
  writeTranscript(folders, '', '-p/empty.jsonl');
  writeTranscript(folders, jsonl({ type: 'summary', summary: 'Round the total', leafUuid: 'b' }), '-p/titles.jsonl');
  writeTranscript(folders, `${one}\n${two}\n`, '-p/real.jsonl');
  expect(folders.json('index')).toEqual({ sessions: 1, records: 3, unreadable: 0 });
  expect(folders.json('sessions')).toMatchObject([{ id: 'real', title: 'Round the total', cwd: '/work/shop' }]);
});
