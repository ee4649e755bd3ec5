import { spawnSync } from 'node:child_process';
import { step } from '#bin/installers.js';

/** Debian's and Ubuntu's names for what Electron links against. The rest come with these. */
const electronLibraries = [
  'libgtk-3-0t64 | libgtk-3-0',
  'libasound2t64 | libasound2',
  'libnss3',
  'libgbm1',
  'libudev1',
];

/** @type {(program: string, ...args: string[]) => string | null} */
const outputOf = (program, ...args) => spawnSync(program, args, { encoding: 'utf8' }).stdout ?? null;

/**
 * Installs as root. Anyone else is shown the command.
 * @param {string[]} packages
 * @returns {boolean} Whether they are there now.
 */
function install(packages) {
  if (packages.length === 0) return true;
  const args = ['satisfy', '-y', '-qq', '--no-install-recommends', packages.join(', ')];
  if (process.getuid?.() === 0) {
    console.error(`Installing system packages: ${packages.join(', ')}.`);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    step('apt-get', ['update', '-qq'], { env });
    if (step('apt-get', args, { env })) return true;
  }
  console.error(`System packages are missing. On Debian or Ubuntu:\n  sudo apt-get satisfy '${packages.join(', ')}'`);
  return false;
}

/**
 * What the window needs on Linux, and with `headless` a virtual display to open it on.
 * @param {string} electron
 * @param {{ headless: boolean }} options
 * @returns {boolean} Whether the window can run. It can without the font for Chinese text.
 */
export function ensureSystemPackages(electron, { headless }) {
  if (process.platform !== 'linux') return true;
  const required = [
    ...(outputOf('ldd', electron)?.includes('not found') ? electronLibraries : []),
    ...(headless && outputOf('Xvfb', '-help') === null ? ['xvfb'] : []),
  ];
  const fonts = outputOf('fc-list', ':lang=zh') ? [] : ['fontconfig', 'fonts-noto-cjk'];
  return install([...required, ...fonts]) || required.length === 0;
}
