import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventPins, pinAll } from '#test/report/support.ts';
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
  (await folders.open()).context.documents('draft').put('d1', { id: 'd1', title: 'Incident', sessions: ['one'] });
  expect(folders.cli('forget', 'one')).toMatchObject({ status: 2, stderr: expect.stringContaining('Add --yes') });
  expect(folders.json('forget', 'one', '--yes').remaining).toEqual([
    { kind: 'fork', id: 'fork', title: 'shared words' },
    { kind: 'draft', id: 'd1', title: 'Incident' },
  ]);
  expect([folders.json('report', '--delete', 'd1'), folders.json('report', '--list')]).toEqual([{ deleted: 'd1' }, []]);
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

const sessionsHeld = ({ context }) => context.archive.transcripts.all().map(({ session }) => session);

test('a file that was opened by its path is forgotten by it, and forgetting again is no error', async () => {
  const folders = fixture({ 'sent.jsonl': jsonl(user('a', null, 'zebra-quartz')) });
  const service = await folders.open();
  await service.call('sessions.import', { path: folders.path('sent.jsonl') });
  await service.call('sessions.forget', { session: folders.path('sent.jsonl') });
  expect(sessionsHeld(service)).toEqual([]);
  await service.call('sessions.forget', { session: 'sent' });
});

test('after an upgrade, forks in any folder are still named, and plans and set-aside transcripts erased', async () => {
  const folders = fixture();
  const session = folders.session().prompt('Plan it');
  session.write(join(folders.root, 'plans', 'bold-plan.md'), 'zebra-quartz').reply('Done');
  const copy = readFileSync(session.file, 'utf8');
  const other = join(folders.base, 'other');
  folders.write({ [`${session.file}.superseded-1`]: copy, [join(other, 'projects', '-p', 'fork.jsonl')]: copy });
  folders.json('index', '--root', other);
  for (const name of readdirSync(folders.data)) if (name.startsWith('derived')) rmSync(join(folders.data, name));

  expect(folders.json('forget', session.id, '--yes').remaining).toMatchObject([{ kind: 'fork', id: 'fork' }]);
  const service = await folders.open();
  expect(sessionsHeld(service)).toEqual(['fork']);
  expect(service.context.observations.under(folders.root)).toEqual([]);
});

test('a project takes its retired notes, files of titles and later worktrees with it', async () => {
  const folders = fixture();
  const session = folders.session().prompt('Begin').reply('Done');
  const note = session.memoryPath('note.md');
  const titles = jsonl({ type: 'summary', summary: 'zebra-quartz', leafUuid: 'x' });
  folders.write({ [note]: 'zebra-quartz\n', [join(session.file, '..', 'titles.jsonl')]: titles });
  const service = await folders.open();
  const target = { session: session.id, note };
  await service.call('memory.retire', { ...target, token: (await service.call('memory.planRetire', target)).token });

  await service.call('sessions.forget', { project: folders.workspace });
  folders.session({ cwd: folders.path('.claude/worktrees/next') }).prompt('More');
  await service.context.sessions.refresh();
  expect(sessionsHeld(service)).toEqual([]);
  expect(dataBytes(folders).includes('zebra-quartz')).toBe(false);
});

test.each(['report.delete', 'report.unpin'] as const)('%s erases the last copy of a forgotten text', async (method) => {
  const folders = fixture();
  const session = folders.session({ title: 'Plain' }).prompt('Begin').reply('zebra-quartz');
  const service = await folders.open();
  const draft = await pinAll(
    service,
    eventPins(service, session.id, ({ kind }) => kind === 'reply'),
  );
  await service.call('sessions.forget', { session: session.id });
  expect(dataBytes(folders).includes('zebra-quartz')).toBe(true);
  await service.call(method, { draft, exhibit: (await service.call('report.drafts', {}))[0].pins[0] });
  expect(dataBytes(folders).includes('zebra-quartz')).toBe(false);
});

test.each([
  ['its own', false],
  ['shared with a project that stays', true],
])("a forgotten project's chosen memory folder is erased only if it is its own: %s", async (_, isShared) => {
  const folders = fixture();
  const [memory, other] = [join(folders.base, 'notes'), join(folders.base, 'other')];
  const settings = isShared ? join(folders.root, 'settings.json') : folders.path('.claude/settings.json');
  const note = join(memory, 'MEMORY.md');
  folders.write({
    [settings]: JSON.stringify({ autoMemoryDirectory: memory }),
    [note]: '- zebra\n',
    [join(other, 'a')]: '',
  });
  for (const workspace of [folders.workspace, other]) folders.session({ workspace }).prompt('Hello').reply('Hello');
  const service = await folders.open();
  await service.call('memory.overview', { folder: folders.workspace });
  expect(service.context.observations.of(note)).toHaveLength(1);
  await service.call('sessions.forget', { project: folders.workspace });
  expect(service.context.observations.of(note)).toHaveLength(isShared ? 1 : 0);
});
