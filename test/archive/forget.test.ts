import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { assistant, jsonl, SESSION, user, writeTranscript } from '#test/support/records.ts';

const dataBytes = ({ data }) => Buffer.concat(readdirSync(data).map((name) => readFileSync(join(data, name))));

test('forgetting leaves no byte of a session in any file, and keeps it out', async () => {
  const folders = fixture();
  writeTranscript(folders, jsonl(user('a', null, 'Always use zebra-quartz.'), assistant('b', 'a', 'ok')));
  writeTranscript(folders, 'spilled zebra-quartz', `-work-shop/${SESSION}/tool-results/out.txt`);
  writeTranscript(folders, jsonl(user('k', null, 'kept words')), '-work-shop/kept.jsonl');
  const service = await folders.open();
  const { archive, sessions, documents } = service.context;
  documents('verdict').put('key', 'zebra-quartz', SESSION);
  const [{ id }] = archive.transcripts.ofSession(SESSION);
  const traces = [
    Buffer.from('zebra-quartz'),
    archive.durable.get('SELECT packed FROM frames WHERE transcript = ?', id).packed,
    archive.durable.get('SELECT packed FROM contents').packed,
    ...Object.values(archive.derived.get('SELECT entries, filter FROM frames WHERE transcript = ?', id)),
  ];
  const found = () => traces.map((trace) => dataBytes(folders).includes(trace));
  expect(found()).not.toContain(false);

  await service.call('sessions.forget', { session: SESSION });
  expect(found()).not.toContain(true);
  expect(await sessions.refresh()).toMatchObject([{ id: 'kept' }]);
  expect(found()).not.toContain(true);
  expect((await service.call('search.page', { text: 'zebra' })).hits).toEqual([]);
  expect(() => sessions.open(SESSION)).toThrow('no session');
});

test('the command asks first, names what still holds the text, and can be undone', async () => {
  const folders = fixture();
  for (const name of ['one', 'fork'])
    writeTranscript(folders, jsonl(user('a', null, 'shared words')), `-p/${name}.jsonl`);
  (await folders.open()).context.documents('draft').put('d1', { title: 'Incident', sessions: ['one'] });
  expect(folders.cli('forget', 'one')).toMatchObject({ status: 2, stderr: expect.stringContaining('Add --yes') });
  expect(folders.json('forget', 'one', '--yes').remaining).toEqual([
    { kind: 'fork', id: 'fork', title: 'shared words' },
    { kind: 'draft', id: 'd1', title: 'Incident' },
  ]);
  expect(folders.cli('events', 'one').stderr).toContain('was forgotten');
  folders.json('forget', 'one', '--undo');
  expect(folders.json('sessions')).toHaveLength(2);
});

test('a forgotten project loses its memory and its future sessions; one that shares its folder stays', () => {
  const folders = fixture();
  const session = (name, cwd) => writeTranscript(folders, jsonl(user(name, null, 'hello', { cwd })), `${name}.jsonl`);
  session('-a/first', '/a');
  writeTranscript(folders, 'zebra-quartz', '-a/memory/MEMORY.md');
  session('---/mine', '/文档');
  session('---/other', '/项目');
  expect(folders.json('search', 'zebra').hits).toHaveLength(1);
  for (const project of ['/a', '/文档']) folders.json('forget', '--project', project, '--yes');
  session('-a/later', '/a');
  expect(folders.json('sessions')).toMatchObject([{ id: 'other' }]);
  expect(folders.json('search', 'zebra').hits).toEqual([]);
});
