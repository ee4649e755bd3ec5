// Everything in bin/ is plain JavaScript with no dependencies, since an old Node runs it on a fresh clone.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';

export const packageFolder = dirname(createRequire(import.meta.url).resolve('#package'));

export const isPackaged = packageFolder.endsWith('.asar');

/** Where set-up puts the runtimes that it installs. */
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'afterimage');

/** Chromium refuses to start its sandbox as root. */
export const electronSwitches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/**
 * What `read` returns, or undefined if it throws: most places that are searched hold nothing.
 * @template Value
 * @param {() => Value} read
 * @returns {Value | undefined}
 */
export function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * The account's own cache counts too, for a command that runs with another HOME.
 * @returns {string[]}
 */
export function cacheFolders() {
  const own = attempt(() => join(userInfo().homedir, '.cache/afterimage'));
  return own && own !== cacheFolder ? [cacheFolder, own] : [cacheFolder];
}

/**
 * The `electron` package as seen from `folder`.
 * @param {string} folder
 * @returns {string | undefined}
 */
export function electronPackage(folder) {
  return attempt(() => dirname(createRequire(join(folder, 'package.json')).resolve('electron/package.json')));
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function downloadedElectron(folder) {
  const found = electronPackage(folder);
  return found && attempt(() => join(found, 'dist', readFileSync(join(found, 'path.txt'), 'utf8')));
}

/**
 * Electron's executable, if this machine has one. Never downloads.
 * @returns {string | undefined}
 */
export function findElectron() {
  if (isPackaged) return process.execPath;
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  return [
    override && join(override, 'electron'),
    downloadedElectron(packageFolder),
    ...cacheFolders().flatMap((cache) => [
      downloadedElectron(join(cache, 'electron-npm')),
      join(cache, 'electron/electron'),
    ]),
  ].find((path) => path && existsSync(path));
}
