import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { isSupportedRuntime } from './node-version.js';
import { attempt, cacheFolder, cacheFolders, packageFolder } from './runtimes.js';

const executable = process.platform === 'win32' ? 'node.exe' : 'node';

/** Beside the package, so that it holds under any HOME; in the cache where the package is read-only. */
const memos = [join(packageFolder, '.node.json'), join(cacheFolder, 'node.json')];

/** Folders with one installation a version: nvm, fnm, Volta, asdf, mise, nodenv, n, Homebrew and conda. */
const versionFolders = [
  ...[
    '.nvm/versions/node',
    '.local/share/fnm/node-versions',
    'Library/Application Support/fnm/node-versions',
    'AppData/Roaming/fnm/node-versions',
    'AppData/Roaming/nvm',
    '.volta/tools/image/node',
    '.asdf/installs/nodejs',
    '.local/share/mise/installs/node',
    '.nodenv/versions',
    '.local/share/mamba/envs',
    'micromamba/envs',
    '.conda/envs',
  ].map((folder) => join(homedir(), folder)),
  '/usr/local/n/versions/node',
  '/opt/homebrew/opt',
  '/usr/local/opt',
];

/** @returns {string[]} */
function candidates() {
  const installations = [
    ...cacheFolders().map((cache) => join(cache, 'node')),
    ...[...cacheFolders().map((cache) => join(cache, 'node-npm/node_modules')), ...versionFolders].flatMap((folder) =>
      (attempt(() => readdirSync(folder)) ?? []).reverse().map((name) => join(folder, name)),
    ),
  ];
  const folders = [
    // An empty or relative entry would run whatever the current folder holds.
    ...(process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder)),
    ...installations.flatMap((folder) =>
      ['bin', '', 'installation/bin', 'installation'].map((sub) => join(folder, sub)),
    ),
  ];
  return [...new Set(folders)].map((folder) => join(folder, executable)).filter((path) => existsSync(path));
}

/**
 * The real executable behind `path`, which may be a shim, if it is new enough.
 * @param {string} path
 * @returns {string | undefined}
 */
function probe(path) {
  const script = 'JSON.stringify([process.versions.node, process.execPath])';
  return attempt(() => {
    const [version, real] = JSON.parse(String(execFileSync(path, ['-p', script], { stdio: 'pipe', timeout: 5000 })));
    return isSupportedRuntime({ node: version }) ? real : undefined;
  });
}

/**
 * @param {string} memo
 * @returns {string | undefined}
 */
function recall(memo) {
  return attempt(() => {
    const { path, changed } = JSON.parse(readFileSync(memo, 'utf8'));
    return statSync(path).ctimeMs === changed ? path : undefined;
  });
}

/**
 * @param {string} path
 * @returns {void}
 */
export function rememberNode(path) {
  memos.some((memo) =>
    attempt(() => {
      mkdirSync(dirname(memo), { recursive: true });
      writeFileSync(memo, JSON.stringify({ path, changed: statSync(path).ctimeMs }));
      return true;
    }),
  );
}

/**
 * A Node that is new enough. The answer is remembered, so only the first run pays for the search.
 * @returns {string | undefined}
 */
export function findNode() {
  const remembered = memos.map(recall).find(Boolean);
  if (remembered) return remembered;
  for (const candidate of candidates()) {
    const path = probe(candidate);
    if (!path) continue;
    rememberNode(path);
    return path;
  }
  return undefined;
}
