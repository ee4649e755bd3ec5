import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

export const stopSignals = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/**
 * Runs a program in this terminal and passes on any signal to stop. Death by a signal gives the shell's status.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<{ status: number, stopped: boolean }>}
 */
export async function runChild(program, args, options) {
  const child = spawn(program, args, { stdio: 'inherit', ...options });
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => child.kill(signal);
  for (const signal of stopSignals) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, 'exit');
    return { status: code ?? 128 + constants.signals[/** @type {NodeJS.Signals} */ (signal)], stopped: child.killed };
  } finally {
    for (const signal of stopSignals) process.off(signal, forward);
  }
}
