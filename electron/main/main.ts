import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { app, type BrowserWindow, dialog } from 'electron';
import type { ServiceOptions } from '#electron/service/types.ts';
import type { OpenRequest } from '#shared/desktop.ts';
import { answerRequests } from './ipc.ts';
import { type Launch, openRequest, parseLaunch } from './launch.ts';
import { setMenu } from './menu.ts';
import { confinePages, pageUrl, servePage } from './security.ts';
import { ServiceProcess } from './service-process.ts';
import { createWindow } from './window.ts';

const openRequests: OpenRequest[] = [];
let service: ServiceProcess | undefined;
let window: BrowserWindow | undefined;

function startService(options: ServiceOptions): void {
  service = new ServiceProcess(options, async (reason) => {
    console.error(`afterimage: ${reason}`);
    const { response } = await dialog.showMessageBox({
      type: 'error',
      message: 'Afterimage cannot read its sessions.',
      detail: reason,
      buttons: ['Try again', 'Quit'],
      cancelId: 1,
    });
    if (response === 0) startService(options);
    else app.exit(2);
  });
}

function open(request: OpenRequest | undefined): void {
  if (request) openRequests.push(request);
  window?.webContents.send('open');
  if (window?.isMinimized()) window.restore();
  window?.focus();
}

/** A second start hands over to the first, whose window then shows the folders that the second named. */
async function takeOver(launch: Launch): Promise<void> {
  if (!isDeepStrictEqual(launch.options, service?.options)) {
    await service?.stop();
    startService(launch.options);
    await window?.loadURL(pageUrl);
  }
  open(launch.open);
}

function start(launch: Launch): void {
  startService(launch.options);
  servePage();
  setMenu([], () => {});
  window = createWindow();
  answerRequests(window, {
    connect: ({ webContents }) => service && webContents.postMessage('port', null, [service.connect()]),
    takeOpenRequests: () => openRequests.splice(0),
  });
  window.on('closed', () => {
    window = undefined;
    app.quit();
  });
  open(launch.open);
}

// Unpackaged, the first word that is no switch is the application's folder.
const args = process.argv.slice(1);
if (process.defaultApp)
  args.splice(
    args.findIndex((word) => !word.startsWith('-')),
    1,
  );
const launchText = JSON.stringify(parseLaunch(args));

// The lock is in this folder, so there is one instance an archive.
const first: Launch = JSON.parse(launchText);
if (first.options.data) app.setPath('userData', join(first.options.data, 'window'));

if (app.requestSingleInstanceLock({ launchText })) {
  confinePages();
  app.on('second-instance', (_event, _argv, _folder, data) =>
    takeOver(JSON.parse((data as { launchText: string }).launchText)),
  );
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open(openRequest(path));
  });
  app.once('will-quit', async (event) => {
    event.preventDefault();
    await service?.stop();
    app.exit();
  });
  void app.whenReady().then(() => start(first));
} else {
  app.quit();
}
