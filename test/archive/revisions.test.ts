import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { opened, textsOf } from '#test/support/opened.ts';
import { assistant, jsonl, SESSION, user, writeTranscript } from '#test/support/records.ts';

const records = [user('a', null, 'first words'), assistant('b', 'a', 'an answer'), user('c', 'b', 'last words')];

describe('a transcript stays whole in the archive, and is labelled', () => {
  const moveTo = (file) => join(dirname(file), '..', '-elsewhere', `${SESSION}.jsonl`);
  test.each([
    ['deleted', 'deleted', (file) => rmSync(file)],
    ['shortened', 'rewritten', (file) => writeFileSync(file, jsonl(records[2]))],
    ['emptied', 'rewritten', (file) => writeFileSync(file, '')],
    [
      'saved with other line ends',
      'rewritten',
      (file) => writeFileSync(file, `\ufeff${jsonl(...records).replaceAll('\n', '\r\n')}`),
    ],
    [
      'saved by a tool that spaces JSON',
      'rewritten',
      (file) => writeFileSync(file, jsonl(...records).replaceAll('":', '": ')),
    ],
    ['moved', 'moved', (file) => mkdirSync(dirname(moveTo(file))) ?? renameSync(file, moveTo(file))],
  ])('when it is %s', async (_, fileState, change) => {
    const { file, history, sessions, service } = await opened(jsonl(...records));
    const ids = history.events.map(({ id }) => id);
    change(file);
    expect(await sessions.refresh()).toMatchObject([{ id: SESSION, fileState, title: 'first words' }]);
    const after = sessions.open(SESSION).history;
    expect(after.events.map(({ id }) => id)).toEqual(ids);
    expect(ids.map((id) => after.text(after.event(id)))).toEqual(['first words', 'an answer', 'last words']);
    expect(sessions.totals().records).toBe(3);
    expect((await service.call('search.page', { text: 'words' })).hits.map(({ event }) => event)).toEqual([
      ids[0],
      ids[2],
    ]);
  });

  test('when one record is changed to text of the same length', async () => {
    const { file, sessions, service } = await opened(jsonl(...records));
    writeFileSync(file, jsonl(...records).replace('an answer', 'a forgery'));
    await sessions.refresh();
    const session = sessions.open(SESSION);
    expect(textsOf(session, 'reply')).toEqual(['an answer', 'a forgery']);
    expect(session.history.events[1]).toMatchObject({ abandoned: true, source: { line: 2, revision: 1 } });
    expect((await service.call('search.page', { text: 'an answer' })).hits).toMatchObject([
      { event: session.history.events[1].id },
    ]);
  });
});

test('derived data is rebuilt from the archive alone', () => {
  const folders = fixture();
  const file = writeTranscript(folders, jsonl(...records));
  const before = folders.json('events', SESSION);
  rmSync(file);
  for (const name of readdirSync(folders.data)) if (name.startsWith('derived')) rmSync(join(folders.data, name));
  expect(folders.json('events', SESSION.slice(0, 4))).toEqual(before);
});

test('side files are archived with each version, but no settings, credentials or files behind a link', async () => {
  const folders = fixture({ 'private.md': 'outside' });
  writeTranscript(folders, jsonl(...records));
  const memory = writeTranscript(folders, 'one', '-work-shop/memory/MEMORY.md');
  symlinkSync(folders.path('private.md'), join(dirname(memory), 'link.md'));
  for (const name of ['settings.json', '.credentials.json']) writeFileSync(join(folders.root, name), '{}');
  const { sessions, observations } = (await folders.open()).context;
  writeFileSync(memory, 'two!');
  await sessions.refresh();
  rmSync(memory);
  await sessions.refresh();
  expect(observations.under(folders.root).map((version) => [version.path, observations.text(version)])).toEqual([
    [memory, 'one'],
    [memory, 'two!'],
    [memory, null],
  ]);
});

test('a live session is followed, from a project folder that did not exist', async () => {
  const folders = fixture();
  const service = await folders.open();
  const pushed = [];
  service.subscribe((push) => push.type === 'sessions' && pushed.push(...push.sessions));
  service.follow();
  await vi.waitFor(async () => expect((await service.call('sessions.status', {})).phase).toBe('idle'), 20_000);
  const file = writeTranscript(folders, jsonl(records[0]));
  const prompts = (expected) =>
    vi.waitFor(() => expect(textsOf(service.context.sessions.open(SESSION), 'prompt')).toEqual(expected), 20_000);
  await prompts(['first words']);
  appendFileSync(file, jsonl(records[1], records[2]));
  await prompts(['first words', 'last words']);
  expect(pushed).toContain(SESSION);
});

describe("someone else's file", () => {
  test('reads no disk, and does not mix with an own session of the same id', async () => {
    const { folders, service, sessions } = await opened(jsonl(...records));
    const sent = join(folders.base, `${SESSION}.jsonl`);
    writeFileSync(sent, jsonl(user('z', null, 'theirs')));
    const [imported] = await service.call('sessions.import', { path: sent });
    expect(imported).toMatchObject({ foreign: true, title: 'theirs' });
    expect(service.context.workspace(imported).read(sent)).toEqual({ state: 'unmapped' });
    expect(textsOf(sessions.open(SESSION), 'prompt')).toEqual(['first words', 'last words']);
  });

  test('is left out of the answers for a given folder', () => {
    const folders = fixture({ 'sent.jsonl': jsonl(...records) });
    expect(folders.json('events', folders.path('sent.jsonl'))).toHaveLength(3);
    expect(folders.json('sessions')).toEqual([]);
  });
});

test('the archive is readable by its owner alone', async () => {
  const { folders } = await opened(jsonl(...records));
  const paths = [folders.data, ...readdirSync(folders.data).map((name) => join(folders.data, name))];
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});
