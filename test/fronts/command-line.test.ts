import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageFolder } from '#bin/runtimes.js';
import { resolveOptions } from '#electron/cli/options.ts';
import { fixture } from '#test/support/fixture.ts';

const failure = (text) => ({ status: 2, stdout: '', stderr: expect.stringMatching(`^afterimage: .*${text}`) });

test('a misspelt command is named, with or without its arguments', () => {
  const folders = fixture();
  expect(folders.cli('sesions')).toEqual(failure('Did you mean "sessions"'));
  expect(folders.cli('fils', 'd65b')).toEqual(failure('no command "fils". Did you mean "files"'));
  expect(folders.cli('dead')).toEqual(failure('No session starts with "dead"'));
  expect(folders.cli('events')).toEqual(failure('missing required argument'));
});

test('a mistaken --root is an error, not a folder with no sessions', () => {
  const folders = fixture();
  const { file } = folders.session().prompt('Hello');
  for (const root of [file, join(file, '..'), join(folders.root, 'projects')]) {
    expect(folders.cli('--root', root, 'sessions')).toEqual(failure('is not a Claude folder'));
  }
  expect(folders.cli('--root', folders.path('gone'), 'serve')).toEqual(failure('There is no folder'));
  expect(folders.cli('--root', folders.workspace, 'sessions').status).toBe(0);
});

test('a folder may start with ~, and may not be empty', () => {
  expect(resolveOptions({ root: ['~'], data: '~/data', map: ['/a=~/b'] })).toEqual({
    roots: [homedir()],
    data: join(homedir(), 'data'),
    maps: [{ from: '/a', to: join(homedir(), 'b') }],
  });
  expect(() => resolveOptions({ data: '' })).toThrow('--data needs a folder');
  expect(() => resolveOptions({ root: [''] })).toThrow('--root needs a folder');
});

test('a failed check keeps its status when the reader has gone', async () => {
  const folders = fixture({ 'package.json': '{"packageManager": "pnpm@10.0.0"}', 'pnpm-lock.yaml': '' });
  const { file } = folders.session().prompt('Hello');
  folders.write({ [join(file, '../memory/MEMORY.md')]: '- Always build with `npm run build`.\n' });
  const flags = ['--root', folders.root, '--data', folders.data];
  const child = spawn(process.execPath, [
    join(packageFolder, 'electron/cli/cli.ts'),
    ...flags,
    'check',
    folders.workspace,
  ]);
  child.stdout.destroy();
  expect(await once(child, 'exit')).toEqual([1, null]);
  expect(await child.stderr.toArray()).toEqual([]);
});

test('in a terminal the last column wraps under itself', async () => {
  const rows = [['缩进', 'one two three four five six seven eight']];
  const { isTTY, columns } = process.stdout;
  onTestFinished(() => void Object.assign(process.stdout, { isTTY, columns }));
  const printed = async (stdout) => {
    Object.assign(process.stdout, stdout);
    vi.resetModules();
    return (await import('#electron/cli/table.ts')).table(['Id', 'Text'], rows);
  };
  expect(await printed({ isTTY: true, columns: 30 })).toBe(
    'Id    Text\n缩进  one two three four five\n      six seven eight',
  );
  expect((await printed({ isTTY: false })).split('\n')).toHaveLength(2);
});
