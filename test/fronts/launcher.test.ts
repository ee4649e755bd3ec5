import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isSupportedRuntime } from '#bin/node-version.js';
import { packageFolder } from '#bin/runtimes.js';
import { fixture } from '#test/support/fixture.ts';

/** Makes the launcher's own process report Node 20, and hides the runtimes that this machine has installed. */
const asNode20 = `
import fs from 'node:fs';
import module from 'node:module';
import os from 'node:os';
Object.defineProperty(process.versions, 'node', { value: '20.20.2' });
os.userInfo = () => ({ homedir: process.env.HOME });
const { readdirSync } = fs;
fs.readdirSync = (path) => (path.startsWith(process.env.HOME) ? readdirSync(path) : []);
module.syncBuiltinESMExports();`;

/** A copy of the launcher, over a command line that runs `code`. */
function installed(code) {
  const folders = fixture({
    'app/out/main/cli.js': code,
    'app/package.json': readFileSync(join(packageFolder, 'package.json'), 'utf8'),
    'old.mjs': asNode20,
  });
  cpSync(join(packageFolder, 'bin'), folders.path('app/bin'), { recursive: true });
  return {
    path: folders.path.bind(folders),
    addNode(folder) {
      mkdirSync(folders.path(folder), { recursive: true });
      symlinkSync(process.execPath, folders.path(`${folder}/node`));
    },
    run(args, { home = 'home', input = '' } = {}) {
      const { status, stdout, stderr } = spawnSync(
        process.execPath,
        ['--import', folders.path('old.mjs'), folders.path('app/bin/afterimage.js'), ...args],
        { env: { HOME: folders.path(home), PATH: folders.path('path') }, input, encoding: 'utf8' },
      );
      return { status, stdout, stderr };
    },
  };
}

const echo = `
import { readFileSync } from 'node:fs';
console.log(JSON.stringify([process.argv.slice(2), readFileSync(0, 'utf8')]));
process.exitCode = 1;`;

test.each([
  [{ node: '20.20.2' }, false],
  [{ node: '24.16.0' }, false],
  [{ node: '25.9.0' }, false],
  [{ node: '26.0.0' }, true],
  [{ node: '24.14.0', electron: '41.1.0' }, true],
  [{ node: '24.11.0', electron: '40.0.0' }, false],
])('%o is supported: %s', (versions, supported) => {
  expect(isSupportedRuntime(versions)).toBe(supported);
});

test('an old Node with nothing at hand says in one line what to install', () => {
  expect(installed(echo).run(['sessions'])).toEqual({
    status: 2,
    stdout: '',
    stderr: 'afterimage: this is Node 20.20.2; install Node 26 or later (https://nodejs.org).\n',
  });
});

test.each(['path', 'home/.nvm/versions/node/v26/bin', 'home/.cache/afterimage/node/bin'])(
  'an old Node hands over to the one in %s, and remembers it under another HOME',
  (folder) => {
    const app = installed(echo);
    app.addNode(folder);
    const expected = { status: 1, stdout: '[["search","a b"],"piped"]\n', stderr: '' };
    expect(app.run(['search', 'a b'], { input: 'piped' })).toEqual(expected);
    rmSync(app.path(folder), { recursive: true });
    expect(app.run(['search', 'a b'], { input: 'piped', home: 'elsewhere' })).toEqual(expected);
  },
);

test('a remembered Node that is gone is looked for again', () => {
  const app = installed(echo);
  writeFileSync(app.path('app/.node.json'), JSON.stringify({ path: app.path('gone'), changed: 0 }));
  app.addNode('path');
  expect(app.run([]).stdout).toBe('[[],""]\n');
  expect(existsSync(JSON.parse(readFileSync(app.path('app/.node.json'), 'utf8')).path)).toBe(true);
});

test('hook exits 0 on any fault, and nothing else does', () => {
  const noNode = installed(echo);
  const notBuilt = installed(echo);
  rmSync(notBuilt.path('app/out'), { recursive: true });
  const broken = installed('throw new Error("broken")');
  const killed = installed('process.kill(process.pid, "SIGKILL")');
  for (const app of [broken, killed]) app.addNode('path');

  for (const app of [noNode, notBuilt, broken, killed]) {
    expect(app.run(['hook']).status).toBe(0);
    expect(app.run(['--data', 'folder', 'hook']).status).toBe(0);
    expect(app.run(['--data', 'hook', 'search', 'hook']).status).toBeGreaterThan(1);
  }
});
