import { baseName } from '#shared/transcript/paths.ts';
import type { Invocation } from '#shared/transcript/shell.ts';

/** Commands, as people say them. */
const SPOKEN = new Map([
  ['commit', 'git commit'],
  ['committing', 'git commit'],
  ['push', 'git push'],
  ['pushing', 'git push'],
  ['rebase', 'git rebase'],
  ['amend', 'git commit --amend'],
]);

export const commandOf = (spoken: string): string[] =>
  (/^force[- ]push/i.test(spoken) ? 'git push --force' : (SPOKEN.get(spoken.toLowerCase()) ?? spoken)).split(' ');

const isFlag = (word: string): boolean => word.startsWith('-');

const operandsOf = (words: string[]): string[] => words.filter((word, at) => !isFlag(word) && words[at - 1] !== '-C');

/** The words from the program that does the work, without `npx`, `python -m` or `bash`. */
function unwrapped(words: string[]): string[] {
  if (/^python[\d.]*$/.test(words[0] ?? '') && words[1] === '-m') return words.slice(2);
  return /^(?:npx|bunx|uvx|bash|sh)$/.test(words[0] ?? '') ? words.slice(1) : words;
}

function hasFlag(words: string[], flag: string): boolean {
  const letters = words.filter((word) => /^-[a-z]+$/i.test(word)).join('');
  if (words.includes(flag)) return true;
  return flag === '--force'
    ? letters.includes('f')
    : /^-[a-z]+$/i.test(flag) && [...flag].every((letter) => letters.includes(letter));
}

function startsWith([program = '', ...rest]: string[], [wanted = '', ...details]: string[]): boolean {
  if (baseName(program).replace(/^pip3$/, 'pip') !== baseName(wanted)) return false;
  const operands = operandsOf(rest).map((word) => (program === 'npm' && word === 'i' ? 'install' : word));
  return (
    details.filter(isFlag).every((flag) => hasFlag(rest, flag)) &&
    operandsOf(details).every((word, at) => operands[at] === word)
  );
}

const installs = ([program = '', ...rest]: string[], name: string): boolean =>
  /^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo)$/.test(program) &&
  /^(?:add|install|i)$/.test(operandsOf(rest)[0] ?? '') &&
  rest.slice(1).some((word) => word.replace(/(?<=.)(?:@|==).*/, '') === name);

const onlyAsks = (words: string[]): boolean => words.some((word) => /^--(?:version|help|dry-run)$/.test(word));

/** Whether a call runs the banned command, passes the banned flag or installs the banned package. */
export function runs({ words, launchers = [] }: Invocation, banned: string[]): boolean {
  const [name = ''] = banned;
  if (onlyAsks(words)) return false;
  const isNamed = launchers.includes(name) || (name.startsWith('--') && words.includes(name)) || installs(words, name);
  return (banned.length === 1 && isNamed) || startsWith(words, banned) || startsWith(unwrapped(words), banned);
}

/** A bare `git push` goes to a branch that the command does not show. */
export const pushesTo = ({ words }: Invocation, branch: string): boolean =>
  startsWith(words, ['git', 'push']) &&
  !onlyAsks(words) &&
  operandsOf(words)
    .slice(3)
    .some((target) => target.replace(/^\+|.*:|refs\/heads\//g, '') === branch);
