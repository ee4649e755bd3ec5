import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { NEW, NEW_LINE, OLD, OLD_LINE, rows } from './order.ts';

async function opened(files, work, options = {}) {
  const folders = fixture(files);
  const session = folders.session(options).prompt('Look.');
  work(session);
  session.reply('Done.');
  const service = await folders.open();
  const diff = (path, at?) => service.call('files.diff', { session: session.id, path, at });
  return { folders, session, service, diff };
}

describe.each(['A', 'B', 'C', 'D'])('generation %s', (generation) => {
  test('a copy is the same until the file changes, and CRLF alone is no change', async () => {
    const { folders, diff } = await opened({ 'order.ts': OLD }, (s) => s.read('order.ts'), { generation });
    expect(await diff('order.ts')).toMatchObject({ status: 'same', left: { text: OLD } });
    folders.write({ 'order.ts': `\ufeff${OLD.replaceAll('\n', '\r\n')}` });
    expect((await diff('order.ts')).status).toBe('same');
    folders.write({ 'order.ts': NEW });
    expect(await diff(folders.path('order.ts'))).toMatchObject({
      status: 'changed',
      left: { text: OLD },
      right: { text: NEW },
    });
  });

  test("the model's own edits are applied to its copy", async () => {
    const { diff, session } = await opened(
      { 'order.ts': OLD },
      (s) => s.read('order.ts').edit('order.ts', OLD_LINE, NEW_LINE),
      { generation },
    );
    expect(await diff('order.ts')).toMatchObject({ status: 'same', left: { text: NEW } });
    expect(await diff('order.ts', session.requests[1])).toMatchObject({ status: 'changed', left: { text: OLD } });
    expect((await diff('order.ts', session.requests[0])).status).toBe('unverified');
  });
});

test('text that looks like line numbers or a reminder is content', async () => {
  const text = '1\tone\n     2→two\n<system-reminder>\nthree\n</system-reminder>\n';
  const { diff } = await opened({ 'odd.txt': text, 'empty.txt': '' }, (s) => s.read('odd.txt').read('empty.txt'));
  expect(await diff('odd.txt')).toMatchObject({ status: 'same', left: { text } });
  expect((await diff('empty.txt')).status).toBe('same');
});

test('the padded prefixes and the appended reminder of old versions are not content', async () => {
  const { diff } = await opened({ 'a.txt': 'one\ntwo\n' }, (s) =>
    s.tool(
      'Read',
      { file_path: 'a.txt' },
      '     1→one\n     2→two\n     3→\n\n<system-reminder>\nTake care.\n</system-reminder>\n',
    ),
  );
  expect(await diff('a.txt')).toMatchObject({ status: 'same', left: { text: 'one\ntwo\n' } });
});

test('a partial read is compared only on its lines, and the rest is marked as never seen', async () => {
  const { folders, diff } = await opened({ 'data.txt': rows(30) }, (s) => s.read('data.txt', { offset: 10, limit: 3 }));
  folders.write({ 'data.txt': `${rows(30).replace('row 2\n', 'other\n')}more\n` });
  const same = await diff('data.txt');
  expect(same).toMatchObject({
    status: 'same',
    unseen: [
      { from: 1, to: 9 },
      { from: 13, to: null },
    ],
  });
  expect(same.left?.lineNumbers).toEqual([null, 10, 11, 12, null]);
  expect(same.right?.text).not.toContain('other');

  folders.write({ 'data.txt': `new first line\n${rows(30)}` });
  expect(await diff('data.txt')).toMatchObject({
    status: 'changed',
    message: expect.stringContaining('at other lines'),
  });
  folders.write({ 'data.txt': rows(10) });
  expect((await diff('data.txt')).status).toBe('changed');
});

test('partial reads add up, and an edit moves the lines below it', async () => {
  const { folders, diff } = await opened({ 'data.txt': rows(30) }, (s) =>
    s
      .read('data.txt', { offset: 1, limit: 3 })
      .read('data.txt', { offset: 28, limit: 10 })
      .read('data.txt', { offset: 29, limit: 3 })
      .edit('data.txt', 'row 3\n', 'three\nand a half\n'),
  );
  expect(await diff('data.txt')).toMatchObject({ status: 'same', unseen: [{ from: 5, to: 28 }] });
  folders.write({ 'data.txt': rows(30) });
  expect((await diff('data.txt')).status).toBe('changed');
});

test('what only toolUseResult holds is never shown as the copy', async () => {
  const { diff } = await opened({ 'order.ts': OLD }, (s) =>
    s.read('order.ts').changeOnDisk('order.ts', NEW).edit('order.ts', 'db.find(id)', 'db.get(id)'),
  );
  expect(await diff('order.ts')).toMatchObject({ status: 'changed', left: { text: OLD.replace('find', 'get') } });
});

test("a reminder's excerpt brings the copy up to date", async () => {
  const changed = rows(60).replace('row 30\n', 'thirty\nand more\n');
  const { diff } = await opened({}, (s) =>
    s.write('data.txt', rows(60)).changeOnDisk('data.txt', changed).remind('data.txt'),
  );
  expect(await diff('data.txt')).toMatchObject({
    status: 'same',
    left: { text: changed, version: { evidence: 'inferred' } },
  });
});

test('a reminder that is cut short leaves the rest of the copy old', async () => {
  const { diff } = await opened({}, (s) => {
    const fields = {
      type: 'edited_text_file',
      filename: 'data.txt',
      snippet: '1\tnew 1\n\n... [2 lines truncated] ...',
    };
    s.write('data.txt', rows(3)).changeOnDisk('data.txt', rows(3).replaceAll('row', 'new')).attachment(fields, 'x');
  });
  expect(await diff('data.txt')).toMatchObject({ status: 'changed', left: { text: 'new 1\nrow 2\nrow 3\n' } });
});

test('a file that only a rewound branch read is compared as that branch had it', async () => {
  const { diff } = await opened({ 'a.txt': 'one\n' }, (s) =>
    s.reply('Yes?').prompt('Read it.').read('a.txt').reply('Read.').rewind().prompt('No.'),
  );
  expect(await diff('a.txt')).toMatchObject({ status: 'same', message: expect.stringContaining('left the context') });
});

test('a notebook is compared by its cells, and a refused edit of it is a finding', async () => {
  const notebook = (code, outputs = []) =>
    JSON.stringify({ cells: [{ source: ['# Sales\n', 'By month'] }, { source: code, outputs }] });
  const shown =
    '<cell id="a"><cell_type>markdown</cell_type># Sales\nBy month</cell id="a">\n<cell id="b">df.head()</cell id="b">\n1\tJan';
  const refused = { content: 'File has been modified since read.', failed: true };
  const { folders, diff, service } = await opened({ 'a.ipynb': notebook('df.head()', [{ text: 'other' }]) }, (s) =>
    s.tool('Read', { file_path: 'a.ipynb' }, shown).tool('NotebookEdit', { notebook_path: 'a.ipynb' }, refused),
  );
  expect(await diff('a.ipynb')).toMatchObject({
    status: 'same',
    left: { text: '# %%\n# Sales\nBy month\n# %%\ndf.head()\n' },
  });
  folders.write({ 'a.ipynb': notebook('df.tail()') });
  expect((await diff('a.ipynb')).status).toBe('changed');
  expect(await service.call('findings.list', {})).toMatchObject([{ kind: 'stale-snapshot' }]);
});

test('the edits of a MultiEdit are applied in turn, each once or everywhere', async () => {
  const edits = [
    { old_string: 'row', new_string: '$& line', replace_all: true },
    { old_string: 'line 2\n', new_string: 'two\n' },
  ];
  const { diff } = await opened({ 'a.txt': 'row 1\r\nrow 2\r\n' }, (s) =>
    s
      .read('a.txt')
      .tool('MultiEdit', { file_path: 'a.txt', edits }, 'Applied 2 edits')
      .changeOnDisk('a.txt', '$& line 1\r\n$& two\r\n'),
  );
  expect(await diff('a.txt')).toMatchObject({ status: 'same', left: { text: '$& line 1\n$& two\n' } });
});

test('plain cat gives a copy, though the shell trims it; a pipeline gives none', async () => {
  const files = { 'src/a.txt': '\n\n  one\ntwo  \n\n', 'b.txt': rows(5), 'c.txt': rows(5) };
  const { folders, diff } = await opened(files, (s) =>
    s
      .bash('cd src && cat a.txt', '  one\ntwo')
      .bash('cat b.txt | sort -r', 'row 5')
      .bash("sed -n '2,3p' c.txt", 'row 2\nrow 3'),
  );
  expect((await diff('src/a.txt')).status).toBe('same');
  expect((await diff('b.txt')).status).toBe('unverified');
  expect(await diff('c.txt')).toMatchObject({ status: 'same', left: { lineNumbers: [null, 2, 3, null] } });
  folders.write({ 'src/a.txt': '  one\ntwo\nthree\n' });
  expect((await diff('src/a.txt')).status).toBe('changed');
});

test("the latest copy is the main conversation's, on the live branch", async () => {
  let inner = '';
  const { diff } = await opened({ 'order.ts': OLD, 'b.txt': 'one\n' }, (s) => {
    s.read('order.ts')
      .read('b.txt')
      .subagent({ description: 'Fix', prompt: 'Fix it.' }, (agent) => {
        inner = agent.read('order.ts').edit('order.ts', OLD_LINE, NEW_LINE).reply('Fixed.').lastRequest;
      });
    s.reply('Read.')
      .prompt('Try this.')
      .edit('b.txt', 'one', 'two')
      .reply('Tried.')
      .rewind()
      .changeOnDisk('b.txt', 'one\n')
      .prompt('No.');
  });
  expect((await diff('order.ts')).status).toBe('changed');
  expect((await diff('order.ts', inner)).status).toBe('same');
  expect((await diff('b.txt')).status).toBe('same');
});

test.each([
  ['deleted', () => {}, 'missing', 'no longer on disk'],
  ['binary', (path) => writeFileSync(path, Buffer.from([1, 0, 2])), 'unverified', 'binary'],
  ['a folder', (path) => mkdirSync(path), 'unverified', 'no regular file'],
  ['a pipe', (path) => execFileSync('mkfifo', [path]), 'unverified', 'no regular file'],
  ['huge', (path) => [writeFileSync(path, ''), truncateSync(path, 2 ** 25)], 'unverified', 'over 16 MB'],
])('a file that is now %s gets a plain message beside the copy', async (_, replace, status, words) => {
  const { folders, diff } = await opened({ 'order.ts': OLD }, (s) => s.read('order.ts'));
  rmSync(folders.path('order.ts'));
  replace(folders.path('order.ts'));
  expect(await diff('order.ts')).toMatchObject({
    status,
    message: expect.stringContaining(words),
    left: { text: OLD },
    right: null,
    locate: null,
  });
});

test('the command finds a moved project through --map, and reports bad input', async () => {
  const { folders, session } = await opened({ 'a/order.ts': OLD, 'b/order.ts': OLD }, (s) =>
    s.read('a/order.ts').read('b/order.ts'),
  );
  const moved = join(folders.base, 'moved');
  renameSync(folders.workspace, moved);
  writeFileSync(join(moved, 'a/order.ts'), NEW);
  const map = ['--map', `${folders.workspace}=${moved}`];
  expect(folders.json('diff', session.id, 'a/order.ts')).toMatchObject({
    status: 'missing',
    locate: folders.workspace,
  });
  expect(folders.cli('diff', session.id, join(moved, 'a/order.ts'), ...map).stdout).toContain(
    `-\t${OLD_LINE}\n+\t${NEW_LINE}`,
  );
  expect(folders.cli('diff', session.id, 'order.ts')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('any of 2 files'),
  });
  expect(folders.cli('diff', session.id, 'a/order.ts', '--at', 'nowhere')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no request'),
  });
});

test('a Windows path is mapped however it is spelled', async () => {
  const folders = fixture({ 'src/a.txt': 'one\n' });
  const session = folders
    .session()
    .prompt('Look.')
    .tool('Read', { file_path: 'c:\\Shop\\src\\a.txt' }, '1\tone\n2\t')
    .reply('Done.');
  const service = await folders.open({ maps: [{ from: 'C:\\Shop', to: folders.workspace }] });
  expect((await service.call('files.diff', { session: session.id, path: 'C:/Shop/src/a.txt' })).status).toBe('same');
});
