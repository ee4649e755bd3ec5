// Runs electron-builder with the given arguments, on the Electron that this machine has if its own cannot be had.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { runChild } from '#bin/child.js';
import { ensureElectron } from '#bin/install-electron.js';

/** Where the official download works, electron-builder uses it, for any architecture. */
function runtimeArguments(): string[] {
  const electron = process.platform === 'linux' && ensureElectron();
  if (!electron || electron.includes('node_modules')) return [];
  const version = readFileSync(join(dirname(electron), 'version'), 'utf8').trim();
  return [`--config.electronDist=${dirname(electron)}`, `--config.electronVersion=${version}`];
}

const builder = createRequire(import.meta.url).resolve('electron-builder/cli.js');
const args = [builder, '--publish=never', ...runtimeArguments(), ...process.argv.slice(2)];
process.exitCode = (await runChild(process.execPath, args)).status;
