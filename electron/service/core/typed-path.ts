import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { UserError } from '#shared/user-error.ts';

/** A shell leaves the `~` in `--map /a=~/b`, and a text field has no shell. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());

/** A path typed in the window, which has no current folder. */
export function fullPath(typed: string): string {
  const path = expandHome(typed);
  if (!isAbsolute(path)) throw new UserError(`Give the full path of ${typed}.`);
  return resolve(path);
}
