import type { BrowserWindow } from 'electron';
import type { DesktopRequest } from '#shared/desktop.ts';
import type { requests } from './requests.ts';
import { pageUrl } from './security.ts';

type OwnRequests = Record<Exclude<DesktopRequest, keyof typeof requests>, (window: BrowserWindow) => unknown>;

/** Answers the window's own top frame and nothing else. */
export function answerRequests(window: BrowserWindow, own: OwnRequests): void {
  const { webContents } = window;
  webContents.ipc.handle('request', async ({ senderFrame }, name: string, argument: unknown) => {
    if (senderFrame !== webContents.mainFrame || !senderFrame.url.startsWith(pageUrl)) return { error: 'Refused.' };
    try {
      // The rest are loaded late, so that they do not delay the window.
      const handlers = Object.hasOwn(own, name) ? own : (await import('./requests.ts')).requests;
      const handle = new Map(Object.entries(handlers)).get(name);
      return handle ? { result: await handle(window, argument) } : { error: `There is no request "${name}".` };
    } catch (error) {
      // Returned, since Electron would wrap a thrown message in its own words.
      return { error: (error as Error).message };
    }
  });
}
