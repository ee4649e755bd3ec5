import { lstatSync, readFileSync } from 'node:fs';
import { npm } from '#bin/installers.js';
import { attempt, packageFolder } from '#bin/runtimes.js';

/**
 * Whether every package that the lock file requires is there, at its version.
 * @returns {boolean}
 */
function areInstalled() {
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const locked = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages;
  return Object.entries(locked).every(
    ([folder, { version, optional }]) =>
      !folder ||
      optional ||
      attempt(() => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')).version) === version,
  );
}

/** @returns {void} */
export function ensureDependencies() {
  // `npm ci` would empty the folder behind a link, which another checkout uses.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink() || areInstalled()) return;
  console.error('Installing the dependencies.');
  if (!npm(packageFolder, ['ci', '--include=dev'])) throw new Error('"npm ci" failed.');
}
