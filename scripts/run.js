// Every npm script starts here, on whatever Node the machine has, and installs what its task needs.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { runChild } from '#bin/child.js';
import { rememberNode } from '#bin/find-node.js';
import { ensureElectron } from '#bin/install-electron.js';
import { isSupportedRuntime } from '#bin/node-version.js';
import { cacheFolder, hasDisplay, packageFolder } from '#bin/runtimes.js';
import { ensureDependencies } from './setup/dependencies.js';
import { mendGlobalGitInstall } from './setup/git-install.js';
import { ensureNode } from './setup/node.js';
import { ensureSystemPackages } from './setup/system.js';

const buildInputs = ['bin', 'electron', 'renderer', 'shared'];
const buildFiles = ['package.json', 'package-lock.json', 'electron.vite.config.ts'];
const buildStamp = 'out/.built';

/**
 * Runs a program, and ends with its status if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [cwd]
 * @returns {Promise<void>}
 */
async function run(program, args, cwd) {
  const { status, stopped } = await runChild(program, args, { cwd });
  if (status !== 0 || stopped) process.exit(status);
}

/**
 * Runs a dependency's command with this Node, and with no shell, on every system.
 * @param {string} name
 * @param {string[]} args
 * @returns {Promise<void>}
 */
function tool(name, ...args) {
  const { bin } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8'));
  return run(process.execPath, [join('node_modules', name, Object.values(bin)[0]), ...args]);
}

/** @returns {Promise<void>} */
async function build() {
  await tool('electron-vite', 'build', '--logLevel', 'warn');
  writeFileSync(buildStamp, '');
}

/** @returns {Promise<void>} */
async function buildIfChanged() {
  const sources = buildInputs.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
  );
  const built = existsSync(buildStamp) ? statSync(buildStamp).mtimeMs : 0;
  if ([...sources, ...buildFiles].every((path) => statSync(path).mtimeMs < built)) return;
  console.error('Building.');
  await build();
}

/**
 * For tasks that drive the real window.
 * @returns {Promise<void>}
 */
async function prepareWindow() {
  const electron = ensureElectron();
  if (!electron)
    throw new Error('Electron could not be had from its own download, or from conda-forge with micromamba.');
  if (!ensureSystemPackages(electron, { headless: true })) throw new Error('Install those packages, then try again.');
  await buildIfChanged();
}

/** @type {(script: string) => (args: string[]) => Promise<void>} */
const withWindow = (script) => async (args) => {
  await prepareWindow();
  await run(process.execPath, [script, ...args]);
};

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const tasks = {
  build,
  async prepare() {
    await buildIfChanged();
    mendGlobalGitInstall();
  },
  async start(args) {
    const electron = hasDisplay && ensureElectron();
    if (electron) ensureSystemPackages(electron, { headless: false });
    await buildIfChanged();
    await run(process.execPath, [join(packageFolder, 'bin/afterimage.js'), ...args], process.env.INIT_CWD);
  },
  /** Arguments choose test files by path, and either runner may then have none. */
  async test(args) {
    await prepareWindow();
    await tool('vitest', 'run', ...args, ...(args.length > 0 ? ['--passWithNoTests'] : []));
    await tool('@playwright/test', 'test', ...args, ...(args.length > 0 ? ['--pass-with-no-tests'] : []));
  },
  lint: (args) => tool('@biomejs/biome', 'check', '--error-on-warnings', ...args),
  async typecheck() {
    for (const project of ['shared', 'renderer', '.']) await tool('typescript', '-p', project);
  },
  async package(args) {
    await buildIfChanged();
    await run(process.execPath, ['scripts/package.ts', ...args]);
  },
  bench: withWindow('scripts/bench/bench.ts'),
  pictures: withWindow('scripts/pictures.ts'),
};

/** @returns {Promise<void>} */
async function main() {
  if (!isSupportedRuntime(process.versions)) return run(ensureNode(), process.argv.slice(1));
  const [name = '', ...args] = process.argv.slice(2);
  const task = tasks[name];
  if (!task) throw new Error(`The tasks are ${Object.keys(tasks).join(', ')}.`);
  process.chdir(packageFolder);
  // What runs from here finds the same runtimes, even under another HOME or from an older Node.
  process.env.PATH = `${dirname(process.execPath)}${delimiter}${process.env.PATH}`;
  process.env.XDG_CACHE_HOME = dirname(cacheFolder);
  rememberNode(process.execPath);
  ensureDependencies();
  await task(args);
}

main().catch((error) => {
  console.error(`afterimage: ${error.message}`);
  process.exitCode = 2;
});
