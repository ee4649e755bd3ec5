import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { electronSwitches, packageFolder } from '#bin/runtimes.js';
import { expect } from '#test/support/window.ts';
import { browse, expectCartDiff, servedAddress, test } from './shop.ts';

test.skip(process.platform !== 'linux', 'Only the Linux packages are tested.');
test.setTimeout(600_000);

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

async function expectCommandLine(shop, afterimage, env = {}) {
  const diff = shop.start(afterimage, ['diff', shop.cart.id, shop.path('cart.ts'), '--json', ...shop.flags], env);
  expect(JSON.parse((await diff.ended).output)).toMatchObject({ status: 'changed' });
}

/** A repository of the files as they are now, committed or not. */
function snapshotRepository(folder) {
  const files = run(packageFolder, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(packageFolder, name)))) {
    cpSync(join(packageFolder, file), join(folder, file));
  }
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.test',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Test',
  );
  return `git+${pathToFileURL(folder)}`;
}

test('the Linux package is hardened, is a command line, and opens a diff', async ({ shop, scratch }) => {
  run(
    packageFolder,
    process.execPath,
    'scripts/package.ts',
    '--linux',
    'dir',
    `--config.directories.output=${scratch}`,
  );
  const folder = join(scratch, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
  const [afterimage, binary] = [join(folder, 'afterimage'), join(folder, 'afterimage-window')];

  const wire = await getCurrentFuseWire(binary);
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  const wanted = ['RunAsNode', 'OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'];
  const unwanted = [
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ];
  expect([...wanted, ...unwanted].filter(isOn)).toEqual(wanted);

  await expectCommandLine(shop, afterimage);

  // With the inspector fused off, the window is driven over the DevTools protocol.
  const window = shop.start(binary, [...electronSwitches, '--remote-debugging-port=0', ...shop.flags]);
  const browser = await chromium.connectOverCDP(await window.printed(/ws:\/\/\S+/));
  const [context] = browser.contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  expect(await shop.start(afterimage, [shop.cart.id, ...shop.flags]).ended).toMatchObject({ status: 0 });
  await expectCartDiff(page);
  await browser.close();
});

test('an install from a tarball opens in the window', async ({ shop, scratch, openWindow }) => {
  const tarball = run(packageFolder, 'npm', 'pack', '--silent', '--pack-destination', scratch).split('\n').at(-1);
  writeFileSync(join(scratch, 'package.json'), '{}');
  run(scratch, 'npm', 'install', '--prefer-offline', '--prefix', scratch, `./${tarball}`);
  await expectCommandLine(shop, join(scratch, 'node_modules/.bin/afterimage'));

  const application = join(scratch, 'node_modules/afterimage');
  await expectCartDiff((await openWindow({ application, roots: [shop.root], session: shop.cart.id })).page);
});

test('a global install from git opens in a browser', async ({ shop, scratch, openWindow }) => {
  const prefix = join(scratch, 'prefix');
  mkdirSync(prefix);
  run(
    scratch,
    'npm',
    'install',
    '--prefer-offline',
    '--global',
    '--prefix',
    prefix,
    snapshotRepository(join(scratch, 'source')),
  );
  const afterimage = join(prefix, 'bin/afterimage');
  await expectCommandLine(shop, afterimage);

  const url = await shop.start(afterimage, [shop.cart.id, ...shop.flags], { DISPLAY: '' }).printed(servedAddress);
  await expectCartDiff(await browse((await openWindow()).app, url));
});
