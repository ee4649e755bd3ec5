import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Runs one step of an installation. Its output goes to stderr, since stdout belongs to the command.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {boolean} Whether it succeeded.
 */
export function step(program, args, options) {
  return spawnSync(program, args, { stdio: ['ignore', 2, 2], ...options }).status === 0;
}

/**
 * Runs npm on the project in `cwd`, even from within a global or production install.
 * @param {string} cwd
 * @param {string[]} args
 * @returns {boolean}
 */
export function npm(cwd, args) {
  const all = [...args, '--ignore-scripts', '--global=false', '--dry-run=false', '--no-audit', '--no-fund'];
  const script = process.env.npm_execpath;
  if (script?.endsWith('npm-cli.js')) return step(process.execPath, [script, ...all, `--prefix=${cwd}`], { cwd });
  return step('npm', all, { cwd, shell: process.platform === 'win32' });
}

/**
 * Installs one package into a folder of its own.
 * @param {string} folder
 * @param {string} spec
 * @returns {boolean}
 */
export function npmInstall(folder, spec) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  return npm(folder, ['install', '--fetch-retries=0', '--loglevel=error', spec]);
}

const condaClients = ['micromamba', 'mamba', 'conda'];
const condaForge = ['--override-channels', '-c', 'conda-forge'];

/**
 * Where this machine's client, which may be set to a mirror, gets one of conda-forge's files.
 * @param {{ name: string, file: string }} wanted
 * @returns {string | undefined}
 */
export function condaUrl({ name, file }) {
  for (const client of condaClients) {
    const { stdout } = spawnSync(client, ['search', ...condaForge, '--json', name], { maxBuffer: 2 ** 26 });
    // The clients lay out their JSON differently.
    const url = String(stdout)
      .split('"')
      .find((text) => text.endsWith(`/${file}`));
    if (url) return url;
  }
  return undefined;
}

/**
 * Makes an environment from conda-forge alone, with whichever client this machine has.
 * @param {string} prefix
 * @param {string} spec A package, or `--file=` and a list of them.
 * @returns {boolean}
 */
export function condaCreate(prefix, spec) {
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, ...condaForge, spec];
  return condaClients.some((client) => step(client, args));
}
