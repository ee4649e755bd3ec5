import { readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { hostService } from '#electron/service/host.ts';
import { openService } from '#electron/service/service.ts';
import { fixture } from '#test/support/fixture.ts';

/** An archive that holds the only copy of a session. */
function hosted() {
  const folders = fixture({ 'notes.txt': 'mine' });
  const session = folders.session({ title: 'Only here' }).prompt('Hello').reply('Hi');
  folders.json('index');
  rmSync(session.file);
  const options = { roots: [folders.root], data: folders.data, maps: [] };
  const host = hostService(openService(options), options);
  onTestFinished(() => host.close());
  const titles = async () => (await host.call('sessions.list', {})).map(({ title }) => title);
  return { folders, host, titles, move: (folder) => host.call('settings.moveArchive', { folder }) };
}

const databases = (folder) => readdirSync(folder).filter((name) => name.includes('.db'));

test('the archive moves and moves back, and every front follows it', async () => {
  const { folders, host, titles, move } = hosted();
  const [place, during] = await Promise.all([move(folders.workspace), titles()]);
  expect([place, during]).toEqual([folders.path('afterimage'), ['Only here']]);
  expect(databases(folders.data)).toEqual([]);
  expect(statSync(join(place, 'archive.db')).mode & 0o077).toBe(0);
  expect((await host.call('settings.get', {})).archive.folder).toBe(place);
  expect(folders.json('sessions')).toMatchObject([{ title: 'Only here' }]);

  folders.session({ title: 'Later' }).prompt('Again');
  await expect.poll(titles, { timeout: 20_000 }).toEqual(['Later', 'Only here']);

  expect(await move(folders.data)).toBe(folders.data);
  expect(databases(place)).toEqual([]);
  expect(folders.json('sessions')).toHaveLength(2);
});

test('a move that cannot be made leaves the archive in use', async () => {
  const { folders, titles, move } = hosted();
  await expect(move('relative')).rejects.toThrow('Give the full path');
  await expect(move(folders.data)).rejects.toThrow('already holds an archive');
  await expect(move(folders.path('notes.txt'))).rejects.toThrow('The archive stays in');
  await folders.open();
  await expect(move(folders.path('new'))).rejects.toThrow('Another Afterimage process');
  expect(await titles()).toEqual(['Only here']);
});

test('a moved archive that is missing is not replaced by an empty one', async () => {
  const { folders, move } = hosted();
  renameSync(await move(folders.path('disk')), folders.path('unplugged'));
  expect(folders.cli('sessions')).toMatchObject({ status: 2, stderr: expect.stringContaining('is not there') });
});

test('dropped files open once, as someone else’s, and leave no copy', async () => {
  const { folders, host, titles } = hosted();
  const sent = fixture().session({ title: 'Sent', seed: 'sent' }).prompt('缩进');
  const drop = (path, bytes = readFileSync(sent.file)) =>
    host.call('sessions.receive', { files: [{ path, gzipBase64: gzipSync(bytes).toString('base64') }] });
  for (const _ of [1, 2]) expect(await drop(`/bug/${sent.id}.jsonl`)).toMatchObject([{ id: sent.id, foreign: true }]);
  expect((await titles()).sort()).toEqual(['Only here', 'Sent']);
  await expect(drop('../outside.jsonl')).rejects.toThrow('not the name of a dropped file');
  await expect(drop('empty.jsonl', Buffer.alloc(0))).rejects.toThrow('What was dropped holds no conversation');
  expect(readdirSync(join(folders.data, 'dropped'))).toEqual([]);
});
