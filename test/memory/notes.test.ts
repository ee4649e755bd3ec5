import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Service } from '#electron/service/types.ts';
import { fixture } from '#test/support/fixture.ts';
import {
  BUILD_LINE,
  BUILD_NOTE,
  git,
  manifest,
  memoryPath,
  NPM,
  note,
  PNPM,
  REVIEWS_LINE,
  remember,
  story,
} from './support.ts';

const staleIn = async (service: Service, session?: string) =>
  (await service.call('findings.list', { session })).filter(({ kind }) => kind === 'stale-memory');

describe('stale-memory findings', () => {
  test.each(['A', 'B', 'C', 'D'] as const)(
    'generation %s: the misled session has it, the one that wrote it does not',
    async (generation) => {
      const f = fixture();
      const { wrote, misled } = story(f, { generation });
      const service = await f.open();
      const [finding, ...others] = await staleIn(service);
      expect(others).toEqual([]);
      expect(finding).toMatchObject({ severity: 'warning', session: misled.id, path: memoryPath(f, 'build.md') });
      expect(finding?.detail).toContain('then ran `npm run build`');
      expect(await staleIn(service, wrote.id)).toEqual([]);
    },
  );

  test('an uncommitted migration counts, and an edit to the README does not', () => {
    const f = fixture({ ...NPM, 'README.md': 'Shop' });
    remember(f, { 'MEMORY.md': BUILD_LINE, 'build.md': BUILD_NOTE });
    f.write({ 'README.md': 'Install with pnpm.' });
    expect(f.cli('check', f.workspace).status).toBe(0);
    rmSync(f.path('package-lock.json'));
    f.write(PNPM);
    expect(f.cli('check', f.workspace)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('says to use npm'),
    });
    expect(f.cli('check', join(f.base, 'nowhere'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no folder'),
    });
  });

  test('worktrees share the memory, and each is judged by its own checkout', async () => {
    const f = fixture();
    const { first } = story(f);
    const old = join(f.base, 'old');
    git(f, ['worktree', 'add', '-q', '-b', 'old', old, first]);
    const there = f
      .session({ workspace: old, branch: 'old', generation: 'B' })
      .prompt('Build.')
      .bash('npm run build', 'built')
      .reply('Built.');
    const service = await f.open();
    const overview = await service.call('memory.overview', { session: there.id });
    expect(overview.folders[0]?.notes.map(({ name }) => name)).toEqual(['MEMORY.md', 'build.md', 'reviews.md']);
    expect(overview.problems.map(({ checkouts }) => checkouts)).toEqual([[f.workspace]]);
    expect(await staleIn(service, there.id)).toEqual([]);
    expect(f.cli('check', old).status).toBe(0);
  });
});

describe('where memory lives', () => {
  test('autoMemoryDirectory and .memory/ are read and archived, and settings.json is not', async () => {
    const f = fixture({ ...PNPM, '.memory/MEMORY.md': '- Run `yarn test`.\n' });
    const elsewhere = join(f.base, 'notes');
    const settings = join(f.root, 'settings.json');
    f.write({
      [settings]: JSON.stringify({ autoMemoryDirectory: elsewhere, env: { KEY: 'not for the archive' } }),
      [join(elsewhere, 'MEMORY.md')]: BUILD_LINE,
      [join(elsewhere, 'build.md')]: BUILD_NOTE,
    });
    const service = await f.open();
    const { folders, problems } = await service.call('memory.overview', { folder: f.workspace });
    expect(folders.map(({ kind, path }) => [kind, path])).toEqual([
      ['setting', elsewhere],
      ['project', f.path('.memory')],
    ]);
    expect(problems.map(({ managers }) => managers?.named)).toEqual(['npm', 'yarn']);
    expect(service.context.observations.of(settings)).toEqual([]);

    rmSync(join(elsewhere, 'build.md'));
    const { versions } = await service.call('memory.history', { folder: f.workspace, note: 'build' });
    expect(versions.map(({ content }) => content)).toEqual(['whole', 'deleted']);
  });

  test('a note written for another repository is not judged by this one', async () => {
    const f = fixture(PNPM);
    const [shared, other] = [join(f.base, 'memory'), join(f.base, 'other')];
    f.write({
      [join(f.root, 'settings.json')]: JSON.stringify({ autoMemoryDirectory: shared }),
      [join(other, 'a')]: '',
    });
    f.session({ workspace: other })
      .prompt('Remember.')
      .write(join(shared, 'build.md'), BUILD_NOTE)
      .write(join(shared, 'MEMORY.md'), BUILD_LINE)
      .reply('Saved.');
    f.session().prompt('Hello.').reply('Hello.');
    expect(await staleIn(await f.open())).toEqual([]);
  });

  test('line ends, a byte-order mark and decomposed accents change nothing', () => {
    const problems = (save: (text: string) => string) => {
      const f = fixture({ ...PNPM, 'package.json': save(PNPM['package.json']) });
      remember(f, {
        'MEMORY.md': save('- [Café](café.md) — npm only\n'),
        [save('café.md').replace('\ufeff', '')]: save(note('Le café: use npm.')),
      });
      return JSON.stringify(f.json('check', f.workspace).problems).replaceAll(memoryPath(f), '').replaceAll(f.base, '');
    };
    const clean = problems((text) => text);
    expect(JSON.parse(clean)).toHaveLength(1);
    expect(problems((text) => `\ufeff${text.normalize('NFD').replaceAll('\n', '\r\n')}`)).toBe(clean);
  });
});

describe("a note's history", () => {
  test('says who wrote it, from which words and on which commit, and whom it reached', async () => {
    const f = fixture();
    const { wrote, misled, first } = story(f);
    const old = f.session({ generation: 'A' }).prompt('Build.').bash('npm ci', 'ok').reply('Done.');
    const history = await (await f.open()).call('memory.history', { session: misled.id, note: 'build.md' });
    expect(history.versions).toMatchObject([
      {
        current: true,
        gap: null,
        author: {
          session: wrote.id,
          branch: 'main',
          commit: first,
          prompt: { text: expect.stringContaining('we build with npm') },
        },
      },
    ]);
    expect(history.uses.map(({ session, how, evidence, next }) => [session, how, evidence, next[0]?.label])).toEqual([
      [old.id, 'index-line', 'unverified', 'npm ci'],
      [misled.id, 'index-line', 'recorded', 'npm run build'],
      [misled.id, 'read', 'recorded', 'npm run build'],
    ]);
  });

  test('keeps what a consolidation rewrote or deleted, with gaps', async () => {
    const f = fixture();
    const { misled } = story(f);
    const service = await f.open();
    remember(f, { 'build.md': note('Merged: build with npm, small pull requests.') });
    await service.context.sessions.refresh();
    rmSync(memoryPath(f, 'build.md'));
    await service.context.sessions.refresh();
    const subject = { session: misled.id, note: 'build.md' };
    const { versions } = await service.call('memory.history', subject);
    expect(versions.map(({ via, content, gap }) => [via, content, gap !== null])).toEqual([
      ['write', 'whole', false],
      ['disk', 'whole', true],
      ['disk', 'deleted', true],
    ]);
    const texts = await Promise.all(versions.map(({ id }) => service.call('memory.text', { ...subject, version: id })));
    expect(texts).toEqual([BUILD_NOTE, expect.stringContaining('Merged'), null]);
  });

  test('a note drawn from words that were compacted away says so', async () => {
    const f = fixture();
    const s = f
      .session()
      .prompt('Releases go out on Thursdays, after the review.')
      .reply('Noted.')
      .prompt('Carry on.')
      .reply('Done.');
    s.compact('The user talked about releases.')
      .prompt('Tidy up.')
      .write(s.memoryPath('release.md'), note('Releases go out on Thursdays after review.'))
      .reply('Saved.');
    const { versions } = await (await f.open()).call('memory.history', { session: s.id, note: 'release' });
    expect(versions[0]?.author).toMatchObject({
      fromSummary: true,
      prompt: { text: expect.stringContaining('Thursdays') },
    });
  });

  test('a change with no recorded write is listed for the session that was running', async () => {
    const f = fixture();
    const { wrote, misled } = story(f);
    remember(f, { 'release.md': note('Thursdays.') });
    utimesSync(memoryPath(f, 'release.md'), new Date(misled.now), new Date(misled.now));
    const service = await f.open();
    expect(await service.call('memory.unrecordedChanges', { session: misled.id })).toMatchObject([
      { path: memoryPath(f, 'release.md'), change: 'created' },
    ]);
    expect(await service.call('memory.unrecordedChanges', { session: wrote.id })).toEqual([]);
  });

  test('a command leads to the note and its author, even when only the index line loaded', async () => {
    const f = fixture();
    const { wrote } = story(f);
    const later = f.session().prompt('Build.').bash('npm run build', 'built').reply('Built.');
    const service = await f.open();
    expect(await service.call('memory.origins', { session: later.id, text: 'npm run build' })).toMatchObject([
      { name: 'build.md', how: 'index-line', evidence: 'recorded', author: { session: wrote.id } },
    ]);
    expect(await service.call('memory.origins', { session: later.id, text: 'pnpm run build' })).toEqual([]);
  });
});

test('a note needs review when its basis changes, and only then', () => {
  const f = fixture(PNPM);
  remember(f, { 'MEMORY.md': REVIEWS_LINE, 'reviews.md': note('Keep pull requests small.') });
  const review = (...options: string[]) => f.cli('memory', 'review', 'reviews', f.workspace, ...options);
  const problems = () => f.json('check', f.workspace).problems;
  expect(review('--basis', 'nothing.json').status).toBe(2);
  review('--owner', 'web team', '--basis', 'package.json#packageManager');
  f.write({ 'package.json': manifest({ packageManager: 'pnpm@9.12.0', version: '2.0.0' }) });
  expect(problems()).toEqual([]);
  f.write({ 'package.json': manifest({ packageManager: 'pnpm@10.0.0' }) });
  expect(problems()).toMatchObject([{ kind: 'needs-review', advice: expect.stringContaining('web team') }]);
  review();
  expect(problems()).toEqual([]);
  expect(readFileSync(memoryPath(f, 'reviews.md'), 'utf8')).toBe(note('Keep pull requests small.'));
});

test('a first command about one session still takes the others into account', () => {
  const f = fixture();
  const { wrote, misled } = story(f);
  expect(f.json('findings', wrote.id)).toEqual([]);
  rmSync(f.data, { recursive: true });
  expect(f.cli('trace', misled.id, 'npm run build').stdout).toMatch(/build\.md[\s\S]*Set things up/);
});
