/** The files and folders that a clause relies on being there. */

import { join } from 'pathe';
import type { Invocation } from '#shared/transcript/shell.ts';
import { commandsIn } from './claims.ts';
import { type Clause, codeSpans, proseOf, sentenceOf } from './clauses.ts';
import { LOCKFILES } from './managers.ts';
import { anyOf } from './stance.ts';
import { scriptStarted } from './wrappers.ts';

export interface PathClaim {
  /** As written, with forward slashes. */
  path: string;
  /** The clause says to run it, or that something is there. Otherwise it is only mentioned. */
  located: boolean;
}

/** The clause makes the file, or tells of a change to it. */
const NOT_THERE = anyOf(
  [
    '(?:creat|generat(?!ed from)|produc|emit|implement(?!ed in))\\w*|outputs?|writ(?:e|es|ten)|sav(?:e|es|ed)|put|runtime',
    'add(?:ing)?(?!.* to )|will|would|plan|name (?:them|\\w+s)|lands? in|go(?:es)? to|prefix\\w*|bucket|image|endpoint',
    'refactored|rewrote|fixed|extracted|merged|split|dropped|inlined|imports?(?! the)',
  ],
  ['创建|生成|新增'],
);
/** Anywhere in the sentence: the path is an example, is gone, or was never in the checkout. */
const NOT_MEANT = anyOf(
  ['(?:remov|delet|renam)\\w*|moved|gone|dead|folded|example|for instance|such as|like|branch\\w*|outside'],
  ['e\\.g\\.|→|->|删除|移除|例如'],
);
const PATH = /^(?:\.{0,2}\/|[A-Za-z]:\/)?(?:[\p{L}\p{M}\p{N}_.-]+\/)+[\p{L}\p{M}\p{N}_.-]*$/u;
const TOP_FILE = /^(?:[\w.-]+\.(?:config\.\w+|sh|ya?ml|toml)|requirements[\w-]*\.txt|[A-Z_]{4,}\.md)$/;
const NOT_A_PATH =
  /\.\.\.|^[\w-]+(?:\.[\w-]+)+\/|\b(?:foo|bar|xxx|NAME|path\/to)\b|[a-z_]Name\b|_name\.|YYYY|NNN|XX|^(?:[A-Z]\w*\/)+(?:Node|Next|Vue|Nuxt)\.js$|^(?:MEMORY|CLAUDE|AGENTS|SKILL)\.md$|(?:^|\/)(?:scripts?|file)\.\w+$/;
const LOCATING = /(?:\b(?:in|at|under|see|use|run|edit|read|update|is|are)|[:：在见于])\s*(?:the )?[*"“]*`?$/i;
const HOLDING = /^`? (?:holds|contains|defines|has|is the)\b/;
const INTERPRETER = /^(?:node|tsx|ts-node|python3?|ruby|php|bun|deno)$/;

export const hasExtension = (path: string): boolean => /[^/]\.[a-z][a-z\d]{0,5}$/.test(path);

/** The shell script or program file that a command runs. */
function fileRun(command: Invocation): string | null {
  const [program = '', next = ''] = command.words.filter((word) => !/^(?:npx|pnpm|exec|uv|poetry|run)$/.test(word));
  return INTERPRETER.test(program) && hasExtension(next) ? next : scriptStarted(command);
}

function pathsRun(clause: Clause): string[] {
  const isRun = clause.isCommand || /\brun\b/i.test(proseOf(clause.text));
  return commandsIn(clause).flatMap((command) => {
    const file = isRun || command.words.length > 1 ? fileRun(command) : null;
    return file !== null && command.folder !== null && !file.startsWith('/') ? `./${join(command.folder, file)}` : [];
  });
}

function pathsNamed(clause: Clause): string[] {
  const { text, isCommand } = clause;
  if (isCommand || !/[/`]/.test(text) || NOT_THERE.test(proseOf(text)) || NOT_MEANT.test(proseOf(sentenceOf(clause))))
    return [];
  // In prose, one slash may be no more than "and/or".
  const bare = proseOf(text)
    .split(/[\s*"'“”[\]、\p{Script=Han}]+/u)
    .filter((word) => /\/.*(?:\.\w|\/)|\/$/.test(word) && !word.includes('__'));
  return [...codeSpans(text), ...bare];
}

export function pathsIn(clause: Clause): PathClaim[] {
  const named = pathsNamed(clause).map((path) => {
    const [before = '', after = ''] = clause.text.split(path);
    return { path, located: LOCATING.test(before) || HOLDING.test(after) };
  });
  return [...named, ...pathsRun(clause).map((path) => ({ path, located: true }))]
    .map(({ path, located }) => ({
      path: path.replace(/(?::\d+(?:-\d+)?|#L\d+|[.,:])+$/, '').replace(/(?<=\w\w)\\(?=\w\w)/g, '/'),
      located,
    }))
    .filter(
      ({ path }) => (PATH.test(path) || TOP_FILE.test(path)) && !NOT_A_PATH.test(path) && !LOCKFILES.includes(path),
    );
}
