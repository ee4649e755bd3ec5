import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = promisify(execFile);

// A repository's own configuration can name programs to run and remotes to fetch from.
const INERT = ['--no-optional-locks', '--no-pager', '--literal-pathspecs'].concat(
  ['core.fsmonitor=false', 'log.showSignature=false', 'protocol.allow=never'].flatMap((setting) => ['-c', setting]),
);

/** Runs a read-only git command; null if it fails, as outside a repository. Use none that reads the working tree. */
export async function git(
  folder: string,
  command: 'log' | 'cat-file' | 'rev-parse',
  args: string[],
): Promise<string | null> {
  const noDrivers = command === 'log' ? ['--no-textconv', '--no-ext-diff'] : [];
  try {
    const { stdout } = await run('git', [...INERT, '-C', folder, command, ...noDrivers, ...args], {
      env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0' },
      maxBuffer: 64 * 1024 * 1024,
      timeout: 10_000,
    });
    return stdout;
  } catch {
    return null;
  }
}
