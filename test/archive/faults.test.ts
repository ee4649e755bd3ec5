import { execFile, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, closeSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openService } from '#electron/service/service.ts';
import { dump } from '#test/support/dump.ts';
import { fixture } from '#test/support/fixture.ts';
import { assistant, jsonl, SESSION, user, writeTranscript } from '#test/support/records.ts';

const CLI = join(import.meta.dirname, '../../electron/cli/cli.ts');
const command = ({ root, data }, ...args) => [CLI, '--root', root, '--data', data, '--json', ...args];

function manySessions(count, turns) {
  const folders = fixture();
  for (let session = 0; session < count; session++) {
    const turn = (_, index) => [
      user(`u${session}-${index}`, `a${session}-${index - 1}`, `question ${index} `.repeat(100)),
      assistant(`a${session}-${index}`, `u${session}-${index}`, 'answer'),
    ];
    writeTranscript(
      folders,
      jsonl(...Array.from({ length: session === 0 ? 40 * turns : turns }, turn).flat()),
      `-p/s${session}.jsonl`,
    );
  }
  return folders;
}

function oneSession() {
  const folders = fixture();
  writeTranscript(folders, jsonl(user('a', null, randomBytes(200_000).toString('base64'))));
  return folders;
}

const ONE = { sessions: 1, records: 1, unreadable: 0 };

test('after kill -9 at 50 random points of indexing, the archive equals that of a clean run', {
  timeout: 600_000,
}, async () => {
  const folders = manySessions(40, 120);
  const completed = async (data) => {
    const service = openService({ roots: [folders.root], data, maps: [] });
    await service.context.sessions.refresh();
    const contents = dump(service);
    await service.close();
    return contents;
  };
  const expected = await completed(folders.data);
  const total = expected.transcripts.reduce((sum, { size }) => sum + size, 0);
  const delays = await fc.sample(fc.noBias(fc.nat(60)), { seed: 5, numRuns: 500 });
  let killed = 0;
  for (let round = 0; killed < 50; round++) {
    const data = join(folders.base, `killed-${round}`);
    const archived = () => {
      let database;
      try {
        database = new Sqlite(join(data, 'archive.db'), { readonly: true });
        return database.prepare('SELECT total(size) FROM transcripts').pluck().get();
      } catch {
        return -1;
      } finally {
        database?.close();
      }
    };
    // Each run is killed shortly after it has shown that it is at work.
    for (let before = archived(); before < total && killed < 50; before = archived()) {
      const child = spawn(process.execPath, command({ ...folders, data }, 'index'), { stdio: 'ignore' });
      const exit = once(child, 'exit');
      while (child.exitCode === null && archived() === before) await setTimeout(5);
      await setTimeout(delays.pop());
      child.kill('SIGKILL');
      const [status, signal] = await exit;
      if (signal) killed++;
      else expect(status).toBe(0);
    }
    expect(await completed(data)).toEqual(expected);
  }
});

test('a running service, commands and a hook use one archive at once', async () => {
  const folders = manySessions(20, 150);
  const run = (...args) => promisify(execFile)(process.execPath, command(folders, ...args), { maxBuffer: 2 ** 28 });
  const hook = run('hook');
  hook.child.stdin.end(
    JSON.stringify({
      hook_event_name: 'SessionStart',
      source: 'compact',
      session_id: 's1',
      cwd: folders.workspace,
      transcript_path: join(folders.root, 'projects/-p/s1.jsonl'),
    }),
  );
  const runs = Promise.all([run('index'), run('index'), run('events', 's0'), hook]);
  await setTimeout(200);
  const service = openService({ roots: [folders.root], data: folders.data, maps: [] });
  service.follow();
  const [first, second, events, hooked] = await runs.finally(() => service.close());
  for (const { stdout } of [first, second])
    expect(JSON.parse(stdout)).toEqual({ sessions: 20, records: 17_700, unreadable: 0 });
  expect(JSON.parse(events.stdout)).toHaveLength(12_000);
  expect([first, second, events, hooked].map(({ stderr }) => stderr).join('')).toBe('');
  expect(dump(await folders.open())).toEqual(dump(await folders.open({ data: join(folders.base, 'alone') })));
});

test.runIf(process.platform === 'linux')('a disk that takes no more gives a clear message, and nothing is lost', () => {
  const folders = oneSession();
  folders.json('index');
  writeTranscript(folders, jsonl(user('b', null, randomBytes(2_000_000).toString('base64'))), '-p/more.jsonl');
  const full = spawnSync('prlimit', ['--fsize=600000', process.execPath, ...command(folders, 'index')], {
    encoding: 'utf8',
  });
  expect([full.status, full.stderr]).toEqual([2, expect.stringMatching(/disk that holds .* is full/)]);
  expect(folders.json('index')).toEqual({ sessions: 2, records: 2, unreadable: 0 });
});

test.runIf(process.platform === 'linux')(
  'an unreadable folder is named, and its sessions are not taken for deleted',
  () => {
    const folders = oneSession();
    const locked = dirname(writeTranscript(folders, jsonl(user('b', null, 'hello')), '-locked/other.jsonl'));
    folders.json('index');
    chmodSync(locked, 0);
    // Root reads anything unless it gives up the right to.
    const unprivileged = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];
    const [program, ...args] = [...unprivileged, process.execPath, ...command(folders, 'sessions')];
    const { stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
    chmodSync(locked, 0o700);
    expect(stderr).toBe(`afterimage: Cannot read ${locked}: permission denied.\n`);
    expect(JSON.parse(stdout).map(({ fileState }) => fileState)).toEqual(['present', 'present']);
  },
);

describe('a damaged database', () => {
  const overwrite = (path, at) => {
    const descriptor = openSync(path, 'r+');
    writeSync(descriptor, Buffer.alloc(4000, 0x55), 0, 4000, at);
    closeSync(descriptor);
    return readFileSync(path);
  };
  const setAside = ({ data }) =>
    readdirSync(data)
      .filter((name) => /damaged-\d+$/.test(name))
      .map((name) => readFileSync(join(data, name)));

  test('is set aside, never overwritten', () => {
    const folders = oneSession();
    folders.json('index');
    const damaged = overwrite(join(folders.data, 'archive.db'), 0);
    const { stdout, stderr } = folders.cli('index', '--json');
    expect([JSON.parse(stdout), stderr]).toEqual([ONE, expect.stringContaining('set aside')]);
    expect(setAside(folders).map((bytes) => bytes.equals(damaged))).toEqual([true]);
  });

  test('is noticed when evidence is read, and set aside at the next start', () => {
    const folders = oneSession();
    const events = folders.json('events', SESSION);
    const path = join(folders.data, 'archive.db');
    overwrite(path, readFileSync(path).length - 40_000);
    expect(folders.cli('events', SESSION, '--json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is damaged'),
    });
    expect(folders.json('events', SESSION)).toEqual(events);
    expect(setAside(folders)).toHaveLength(1);
  });

  test('hands on what was forgotten and saved, and is named by a later forget', async () => {
    const folders = oneSession();
    writeTranscript(folders, jsonl(user('b', null, 'hello')), '-p/other.jsonl');
    const before = openService({ roots: [folders.root], data: folders.data, maps: [] });
    await before.context.sessions.refresh();
    await before.call('settings.update', { redactionTerms: ['falcon'] });
    await before.call('sessions.forget', { session: 'other' });
    before.context.archive.durable.run('UPDATE frames SET crc = 0');
    await expect(before.call('search.page', { text: 'A' })).rejects.toThrow('is damaged');
    await before.close();

    const { context, call } = await folders.open();
    expect(context.settings().redactionTerms).toEqual(['falcon']);
    expect(context.sessions.list()).toMatchObject([{ id: SESSION }]);
    expect((await call('sessions.forget', { session: SESSION })).remaining).toMatchObject([
      { kind: 'damaged archive' },
    ]);
  });

  test('is simply rebuilt if it held derived data', () => {
    const folders = oneSession();
    folders.json('index');
    overwrite(
      join(
        folders.data,
        readdirSync(folders.data).find((name) => /^derived.*db$/.test(name)),
      ),
      0,
    );
    expect([folders.json('index'), setAside(folders)]).toEqual([ONE, []]);
  });
});

test('an archive from a newer version is refused untouched', () => {
  const folders = oneSession();
  folders.json('index');
  const database = new Sqlite(join(folders.data, 'archive.db'));
  database.pragma('user_version = 999');
  database.close();
  const contents = () =>
    readdirSync(folders.data).map((name) => [name, readFileSync(join(folders.data, name), 'base64')]);
  const before = contents();
  expect(folders.cli('index')).toMatchObject({ status: 2, stderr: expect.stringContaining('newer Afterimage') });
  expect(contents()).toEqual(before);
});

test('bad input gets a clear error and status 2', () => {
  const folders = manySessions(2, 1);
  const failure = (pattern) => ({ status: 2, stdout: '', stderr: expect.stringMatching(pattern) });
  expect(folders.cli('events', 's')).toMatchObject(failure(/fits 2 sessions: s0, s1/));
  expect(folders.cli('events', 'nope')).toMatchObject(failure(/No session starts with "nope"/));
  expect(folders.cli('events', 'nope.jsonl')).toMatchObject(failure(/There is no file/));
  expect(folders.cli('index', '--root', folders.path('nope'))).toMatchObject(failure(/There is no folder/));
  rmSync(folders.data, { recursive: true });
  writeFileSync(folders.data, '');
  expect(folders.cli('index')).toMatchObject(failure(/Cannot keep the archive/));
});

test('a file that is no transcript is refused and not archived, but a transcript may have any name', () => {
  const folders = fixture({ '.env': 'KEY=value\n', 'sent.txt': jsonl(user('a', null, 'Hello')) });
  expect(folders.cli('events', folders.path('.env'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not a transcript'),
  });
  expect(folders.json('events', folders.path('sent.txt'))).toMatchObject([{ kind: 'prompt', text: 'Hello' }]);
  const archive = new Sqlite(join(folders.data, 'archive.db'), { readonly: true });
  expect(archive.prepare('SELECT path FROM transcripts').pluck().all()).toEqual([folders.path('sent.txt')]);
  archive.close();
});
