// Where Node and Electron are on this machine. Plain JavaScript, since an old Node runs it.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const packageFolder = dirname(createRequire(import.meta.url).resolve('#package'));

/** @returns {string | undefined} */
export function findElectron() {
  const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  return [folder && join(folder, 'electron')].find((path) => path && existsSync(path));
}

/** Chromium refuses to start its sandbox as root. */
export const electronSwitches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
