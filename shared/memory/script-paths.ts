import { dirname, join } from 'pathe';
import type { Invocation } from '#shared/transcript/shell.ts';

/** Stands for the top of the checkout, as an absolute path that needs no quoting. */
const TOP = '/@top';

const OWN_FOLDER =
  /\$\(dirname (?:-- )?"?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)|\$\{(?:0|BASH_SOURCE(?:\[0\])?)%\/\*\}/g;
const TOP_FOLDER = /\$\(git rev-parse --show-toplevel\)|\$\{?(?:GITHUB_WORKSPACE|CI_PROJECT_DIR)\b\}?/g;
const RESOLVED = /\$\((?:cd (?:-- )?"?([^"\s]+)"?(\S*)[^)]*pwd[^)]*|realpath "?([^"\s)]+)"?([^\s)]*))\)/g;

/** Wrappers move to the top of the repository, or name a neighbour, by way of their own place. This spells those paths out. */
export function withKnownPaths(script: string, file: string): string {
  const known = new Map<string, string>();
  const spelled = script.split('\n').map((written) => {
    const line = written
      .replace(OWN_FOLDER, () => join(TOP, dirname(file)))
      .replace(TOP_FOLDER, TOP)
      .replace(/\$\{?(\w+)\}?/g, (variable, name: string) => known.get(name) ?? variable)
      .replace(RESOLVED, '$1$2$3$4');
    const [, name, value] = /^\s*(?:export |readonly |local )?(\w+)="?(\/@top[^"\s]*)"?\s*$/.exec(line) ?? [];
    if (name && value) known.set(name, value);
    return line;
  });
  return spelled.join('\n');
}

/** Relative to the top again, where `withKnownPaths` had made it absolute. */
export const fromTop = (path: string): string => (path.startsWith(TOP) ? join(`.${path.slice(TOP.length)}`) : path);

/** The command as it reads from the top of the checkout. */
export const asWritten = ({ words }: Invocation): string => words.map(fromTop).join(' ');
