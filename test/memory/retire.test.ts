import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { BUILD_LINE, BUILD_NOTE, memoryPath, note, PNPM, REVIEWS_LINE, remember } from './support.ts';

async function setUp(files: Record<string, string> = {}) {
  const f = fixture(PNPM);
  remember(f, {
    'MEMORY.md': BUILD_LINE + REVIEWS_LINE,
    'build.md': BUILD_NOTE,
    'reviews.md': note('Small.'),
    ...files,
  });
  const service = await f.open();
  const target = { folder: f.workspace, note: 'build.md' };
  return {
    f,
    service,
    target,
    read: (name: string) => readFileSync(memoryPath(f, name), 'utf8'),
    problems: async () => (await service.call('memory.overview', target)).problems,
    async retire({ reword = false, ...more }: { reword?: boolean; note?: string; line?: number } = {}) {
      const replacement = reword
        ? (await service.call('memory.planRetire', { ...target, ...more })).suggestion
        : undefined;
      const request = { ...target, ...more, replacement };
      return service.call('memory.retire', {
        ...request,
        token: (await service.call('memory.planRetire', request)).token,
      });
    },
  };
}

test('a note leaves the index and the folder, and undo restores every byte', async () => {
  const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const { f, service, target, read, retire, problems } = await setUp({
    'MEMORY.md': windows(BUILD_LINE + REVIEWS_LINE),
    'build.md': windows(BUILD_NOTE),
  });
  const { id, query } = await retire();
  expect(read('MEMORY.md')).toBe(windows(REVIEWS_LINE));
  expect(existsSync(memoryPath(f, 'build.md'))).toBe(false);
  expect(await problems()).toEqual([]);
  expect(query.expected).toBe('pnpm run build');
  const { versions } = await service.call('memory.history', target);
  expect(versions.map(({ via, gap }) => [via, gap])).toEqual([
    ['disk', null],
    ['retirement', null],
  ]);
  expect(await service.call('memory.text', { ...target, version: versions[0]?.id ?? '' })).toBe(BUILD_NOTE);

  await service.call('memory.undo', { ...target, id });
  expect([read('MEMORY.md'), read('build.md')]).toEqual([windows(BUILD_LINE + REVIEWS_LINE), windows(BUILD_NOTE)]);
});

test.each([
  ['Build with `npm run build`.\n\nReleases go out on Thursdays.'],
  ['Releases go out on Thursdays.\n\n- Ship with `pnpm run ship`.'],
  ['Releases go out on Thursdays.\n\n```sh\n./scripts/ship.sh\n```'],
])('the conditional wording is not stale, and keeps the rest: %j', async (body) => {
  const { read, retire, problems } = await setUp({
    'MEMORY.md': `- [Build](build.md)\n${REVIEWS_LINE}`,
    'build.md': note(body),
  });
  expect(await problems()).toHaveLength(1);
  await retire({ reword: true });
  expect(await problems()).toEqual([]);
  expect(read('build.md')).toMatch(/^---\nname: note\ndescription: How things are done\n[\s\S]*Thursdays/);
});

test('the conditional wording keeps commands and neighbouring sentences, and takes no side', async () => {
  const body =
    'Use npm here. Releases go out on\nThursdays.\n\n- Test with `npm test`. Never use pnpm.\n- See npmjs.com.';
  const { read, retire, problems } = await setUp({ 'build.md': note(body) });
  await retire({ reword: true });
  expect(read('build.md').split('below.\n\n')[1]).toBe(
    'Releases go out on\nThursdays.\n\n- Test with `<pm> test`.\n- See npmjs.com.\n',
  );
  expect(await problems()).toEqual([]);
});

test('an index entry goes whole, though it names another file or runs on', async () => {
  const { read, retire } = await setUp({
    'MEMORY.md': `- [Build](build.md) — use npm, whatever CLAUDE.md says\n  and run npm ci first\n${REVIEWS_LINE}`,
  });
  await retire();
  expect(read('MEMORY.md')).toBe(REVIEWS_LINE);
});

test('a note stays where its index cannot be read', async () => {
  const { read, retire } = await setUp({ 'MEMORY.md': [...BUILD_LINE].join('\0') });
  await expect(retire()).rejects.toThrow('cannot be read');
  expect(read('build.md')).toBe(BUILD_NOTE);
});

test('a statement in the index is retired by its line, and a shared line keeps its other links', async () => {
  const { read, retire } = await setUp({ 'MEMORY.md': '- Use npm.\n- See [Build](build.md) [Reviews](reviews.md)\n' });
  await expect(retire({ note: 'MEMORY.md' })).rejects.toThrow('one line at a time');
  await retire({ note: 'MEMORY.md', line: 1 });
  await retire();
  expect(read('MEMORY.md')).toBe('- See [Reviews](reviews.md)\n');
});

test('undo keeps later lines of the index, and never overwrites a newer note', async () => {
  const { f, service, target, read, retire } = await setUp();
  const first = await retire();
  appendFileSync(memoryPath(f, 'MEMORY.md'), '- Later\n');
  await service.call('memory.undo', { ...target, id: first.id });
  expect(read('MEMORY.md')).toBe(`${BUILD_LINE}${REVIEWS_LINE}- Later\n`);

  const second = await retire();
  remember(f, { 'build.md': 'Newer.' });
  await expect(service.call('memory.undo', { ...target, id: second.id })).rejects.toThrow('written since');
  expect([read('build.md'), read('MEMORY.md')]).toEqual(['Newer.', `${REVIEWS_LINE}- Later\n`]);
});

test('retirements of one note are undone newest first, and lines that a rewording keeps are not old text', async () => {
  const { service, target, read, retire } = await setUp({ 'build.md': note('Use npm.\n\nShip with `make ship`.') });
  const original = read('build.md');
  const reworded = await retire({ reword: true });
  expect(reworded.query.oldText).toEqual(['Use npm.', '[Build](build.md) — build with npm']);
  const removed = await retire();
  await expect(service.call('memory.undo', { ...target, id: reworded.id })).rejects.toThrow(removed.id);
  for (const { id } of [removed, reworded]) await service.call('memory.undo', { ...target, id });
  expect(read('build.md')).toBe(original);
});

test('a note that changed after it was shown is left alone', async () => {
  const { f, service, target } = await setUp();
  const { token } = await service.call('memory.planRetire', target);
  appendFileSync(memoryPath(f, 'build.md'), 'More.\n');
  await expect(service.call('memory.retire', { ...target, token })).rejects.toThrow('has changed');
});

test('it is refused while Claude Code runs in the repository, but not elsewhere or after a crash', async () => {
  const { f, read, retire } = await setUp();
  const running = (pid: number, cwd: string) =>
    f.write({ [join(f.root, 'sessions', `${pid}.json`)]: JSON.stringify({ pid, cwd }) });
  running(process.pid, f.path('src'));
  await expect(retire()).rejects.toThrow(`process ${process.pid}`);
  expect(read('build.md')).toBe(BUILD_NOTE);
  running(process.pid, f.base);
  running(spawnSync(process.execPath, ['-v']).pid, f.workspace);
  await expect(retire()).resolves.toMatchObject({ replacement: null });
});

test('the command line changes nothing without --yes, and nothing outside the memory folder', async () => {
  const { f, read } = await setUp();
  f.write({ 'README.md': 'Shop' });
  expect(f.cli('memory', 'retire', 'build', f.workspace)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--yes'),
  });
  expect(f.cli('memory', 'retire', f.path('README.md'), f.workspace, '--yes').status).toBe(2);
  expect(read('build.md')).toBe(BUILD_NOTE);
  const { id } = f.json('memory', 'retire', 'build', f.workspace, '--yes');
  expect(read('MEMORY.md')).toBe(REVIEWS_LINE);
  expect(f.cli('memory', 'undo', id, f.workspace).status).toBe(0);
  expect(read('build.md')).toBe(BUILD_NOTE);
});
