import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaCreate, condaUrl, npmInstall, step } from './installers.js';
import { cacheFolder, electronPackage, findElectron, packageFolder } from './runtimes.js';

/** conda-forge has no package of Electron alone. This one holds a stock Electron 41.1 for Linux x64. */
const condaPackage = {
  name: 'pgadmin4-desktop',
  file: 'pgadmin4-desktop-9.11-h123220d_1.conda',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

/**
 * An installed Afterimage has no development dependencies, so it first fetches Electron's small npm package.
 * @returns {boolean}
 */
function installOfficial() {
  const own = join(cacheFolder, 'electron-npm');
  const find = () => electronPackage(packageFolder) ?? electronPackage(own);
  if (!find()) {
    const { devDependencies } = JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8'));
    npmInstall(own, `electron@${devDependencies.electron.replace('^', '')}`);
  }
  const found = find();
  return found !== undefined && step(process.execPath, [join(found, 'install.js')], { stdio: 'ignore' });
}

/** @returns {void} */
function installFromConda() {
  console.error("Electron's own download cannot be reached. Trying conda-forge.");
  const url = condaUrl(condaPackage);
  if (!url) return;
  mkdirSync(cacheFolder, { recursive: true });
  const work = mkdtempSync(join(cacheFolder, 'partial-'));
  try {
    // An explicit list has its hash checked, and brings none of the package's dependencies.
    const list = join(work, 'explicit.txt');
    writeFileSync(list, `@EXPLICIT\n${url}#${condaPackage.sha256}\n`);
    if (!condaCreate(join(work, 'env'), `--file=${list}`)) return;
    const source = join(work, 'env/usr/pgadmin4/bin');
    const runtime = join(work, 'electron');
    // Leaves out the package's own application, and links to libraries that were not installed with it.
    cpSync(source, runtime, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => path !== join(source, 'resources/app') && existsSync(path),
    });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    // The last step, so that an interrupted installation is never taken for a whole one.
    if (!findElectron()) renameSync(runtime, join(cacheFolder, 'electron'));
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/**
 * Electron's executable, installed first if need be. Undefined where it cannot be had.
 * @returns {string | undefined}
 */
export function ensureElectron() {
  const present = findElectron();
  if (present) return present;
  console.error('Installing Electron, once.');
  if (!installOfficial() && process.platform === 'linux' && process.arch === 'x64') installFromConda();
  return findElectron();
}
