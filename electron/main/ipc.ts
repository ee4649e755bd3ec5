import type { BrowserWindow } from 'electron';
import type { DesktopRequest } from '#shared/desktop.ts';
import { requests } from './requests.ts';
import { pageUrl } from './security.ts';

type OwnRequests = Record<Exclude<DesktopRequest, keyof typeof requests>, (window: BrowserWindow) => unknown>;

/** Answers the window's own top frame and nothing else. */
export function answerRequests(window: BrowserWindow, own: OwnRequests): void {
  const { webContents } = window;
  for (const [name, handle] of Object.entries({ ...requests, ...own })) {
    webContents.ipc.handle(name, async ({ senderFrame }, argument) => {
      if (senderFrame !== webContents.mainFrame || !senderFrame.url.startsWith(pageUrl)) return { error: 'Refused.' };
      try {
        return { result: await handle(window, argument) };
      } catch (error) {
        // Returned, since Electron would wrap a thrown message in its own words.
        return { error: (error as Error).message };
      }
    });
  }
}
