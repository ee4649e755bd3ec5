import { chmodSync, copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolder } from '#bin/runtimes.js';
import { Folders } from '#test/support/folders.ts';
import { answerDialogs, expect } from '#test/support/window.ts';
import { browse, expectCartDiff, servedAddress, test } from './shop.ts';

const launcher = join(packageFolder, 'bin/afterimage.js');

const sidebarOf = (page) => page.getByRole('navigation', { name: 'Sessions and findings' });

const chooseFromMenu = (app, id) =>
  app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id);

test('the page is confined, and what it asks of the desktop is checked', async ({ shop, scratch, openWindow }) => {
  const editor = join(scratch, 'code');
  writeFileSync(editor, `#!/bin/sh\nprintf %s "$1" > "${scratch}/edited"\n`);
  chmodSync(editor, 0o755);
  const { app, page } = await openWindow({ roots: [shop.root], env: { VISUAL: editor } });
  const ask = (code) => page.evaluate(`${code}.catch((error) => error.message)`);

  await test.step('no Node, no inline script, no other origin', async () => {
    expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
    await page.evaluate(() =>
      document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' })),
    );
    expect(await page.evaluate('window.ran')).toBeUndefined();
    const blocked = await page.evaluate(
      () =>
        new Promise((resolve) => {
          document.addEventListener(
            'securitypolicyviolation',
            (event) => event.blockedURI === 'data' && resolve(event.effectiveDirective),
          );
          fetch('data:,text').catch(() => {});
        }),
    );
    expect(blocked).toBe('connect-src');
  });

  await test.step('an editor gets the path as it is, and only a local one', async () => {
    const name = 'a $(b) "c".sh';
    shop.write({ [name]: 'text' });
    await ask(`afterimage.native.openInEditor(${JSON.stringify(shop.path(name))})`);
    await expect
      .poll(() => existsSync(`${scratch}/edited`) && readFileSync(`${scratch}/edited`, 'utf8'))
      .toBe(shop.path(name));
    expect(await ask('afterimage.native.openInEditor("//server/share/a.ts")')).toContain('not a path on this machine');
    expect(await ask('afterimage.native.openInEditor("--help")')).toContain('not a path on this machine');
    expect(await ask('afterimage.saveFile({ name: 1 })')).toContain('expected string');
  });

  await test.step('files are saved where the user says', async () => {
    const chosen = join(scratch, 'saved');
    await answerDialogs(app, chosen);
    expect(await ask('afterimage.saveFile({ name: "a.md", mime: "text/markdown", content: "缩进" })')).toBe(chosen);
    expect(readFileSync(chosen, 'utf8')).toBe('缩进');
    expect(await ask('afterimage.savePdf({ name: "a.pdf", html: "<h1>Report</h1>" })')).toBe(chosen);
    expect(readFileSync(chosen, 'latin1')).toMatch(/^%PDF/);
  });

  await test.step('web links go to the browser, and the page never leaves', async () => {
    await app.evaluate(({ shell, BrowserWindow }) => {
      globalThis.seen = [];
      shell.openExternal = async (url) => seen.push(url);
      BrowserWindow.getAllWindows()[0].webContents.on('will-navigate', (event) => seen.push(event.defaultPrevented));
    });
    await page.evaluate(() => {
      for (const url of ['mailto:a@example.test', 'https://example.test/']) open(url);
      location.href = 'app://elsewhere/';
    });
    await expect.poll(() => app.evaluate(() => seen)).toEqual(['https://example.test/', true]);
    expect(app.windows().map((window) => new URL(window.url()).host)).toEqual(['afterimage']);
  });
});

test('menus, a second start and a crash all lead to the right session', async ({ shop, scratch, openWindow }) => {
  const { app, page } = await openWindow({ roots: [shop.root], data: shop.data, session: shop.cart.id.slice(0, 8) });
  const startAgain = async (...args) =>
    expect(await shop.start(process.execPath, [launcher, ...args]).ended).toMatchObject({ status: 0 });
  const other = new Folders();
  const sent = other.session({ seed: 'sent', title: 'From a colleague' }).prompt('Look at this').reply('It is odd.');
  await expectCartDiff(page);

  await test.step('the native menu runs the commands of the page', async () => {
    await chooseFromMenu(app, 'settings.open');
    await expect(page).toHaveURL(/#\/settings/);
    await chooseFromMenu(app, 'history.back');
    await expect(page).toHaveURL(new RegExp(shop.cart.id));
    mkdirSync(join(scratch, 'inbox'));
    copyFileSync(sent.file, join(scratch, 'inbox', `${sent.id}.jsonl`));
    await answerDialogs(app, join(scratch, 'inbox'));
    await chooseFromMenu(app, 'open.folder');
    await expect(page.getByText('It is odd.')).toBeVisible();
  });

  await test.step('a second start hands its session to the first window', async () => {
    await startAgain(shop.tax.file, ...shop.flags);
    await expect(page.getByText('The tax is added.')).toBeVisible();
    expect(app.windows()).toHaveLength(1);
  });

  await test.step('a crashed service comes back, and follows the session again', async () => {
    await app.evaluate(({ app }) => {
      process.kill(app.getAppMetrics().find(({ name }) => name === 'Afterimage service').pid, 'SIGKILL');
    });
    shop.tax.prompt('And the rounding?').reply('Rounded half up.');
    await expect(page.getByText('Rounded half up.')).toBeVisible();
  });

  await test.step('a second start with other folders shows those', async () => {
    other.session({ seed: 'elsewhere', title: 'In another folder' }).prompt('Hello').reply('Hello.');
    await startAgain('--root', other.root, '--data', shop.data);
    await expect(sidebarOf(page)).toContainText('In another folder');
    await expect(sidebarOf(page)).not.toContainText('Fix the cart');
  });
  await other.remove();
});

test('the window remembers its place and theme', async ({ shop, openWindow }) => {
  const options = { roots: [shop.root], size: null };
  const bounds = { x: 60, y: 40, width: 1120, height: 730 };
  const state = (app) =>
    app.evaluate(({ BrowserWindow, nativeTheme }) => [
      BrowserWindow.getAllWindows()[0].getBounds(),
      nativeTheme.themeSource,
    ]);

  const first = await openWindow(options);
  await first.app.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to), bounds);
  await chooseFromMenu(first.app, 'theme.dark');
  await expect.poll(() => state(first.app)).toEqual([bounds, 'dark']);
  await first.app.close();

  expect(await state((await openWindow(options)).app)).toEqual([bounds, 'dark']);
});

test('with no display the same interface is served, until it is stopped', async ({ shop, openWindow }) => {
  test.skip(process.platform !== 'linux', 'Other systems always have a display.');
  const server = shop.start(process.execPath, [launcher, shop.cart.id, ...shop.flags], { DISPLAY: '' });
  const url = await server.printed(servedAddress);
  const page = await browse((await openWindow()).app, url);
  expect(await page.evaluate('typeof afterimage')).toBe('undefined');
  await expectCartDiff(page);
  shop.cart.prompt('And abroad?').reply('Twice as much.');
  await expect(page.getByText('Twice as much.')).toBeVisible();

  await test.step('a dropped folder opens', async () => {
    const colleague = new Folders();
    colleague.session({ seed: 'sent' }).prompt('Look at this').reply('It is odd.');
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files: [colleague.root], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 20, data });
    }
    await expect(page.getByText('It is odd.')).toBeVisible();
    await colleague.remove();
  });

  server.child.kill('SIGINT');
  expect(await server.ended).toMatchObject({ status: 0 });
  shop.start(process.execPath, [launcher, 'serve', '--port', new URL(url).port, ...shop.flags]);
  await expect(page.getByText(/new address/).first()).toBeVisible();
});
