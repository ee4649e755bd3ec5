import { type Invocation, invocations } from '#shared/transcript/shell.ts';

/** What a call did, in the terms that checks need. */
export type Deed =
  | {
      type: 'write';
      path: string;
      text: string;
      /** Lines that were there before, and so are not its doing. */
      old: ReadonlySet<string>;
    }
  | { type: 'run'; script: string };

interface Offence {
  /** Completes "The model …". */
  offence: string;
  /** From 1, in the text that was written or run. */
  lines: number[];
}

/** A rule in a form that can be tested mechanically. */
export interface Check {
  /** What the rule bans, as a later prompt would name it in asking for an exception. */
  subject: string;
  test(deed: Deed): Offence | null;
}

export const offending = (offence: string, lines: number[]): Offence | null =>
  lines.length > 0 ? { offence, lines } : null;

/** The lines of a script whose commands meet a test. Parsing is slow, so one without the `word` is passed over. */
export const callsThat = (deed: Deed, word: string, test: (call: Invocation) => boolean): number[] =>
  deed.type === 'run' && deed.script.includes(word)
    ? invocations(deed.script)
        .filter(test)
        .map(({ line }) => line)
    : [];

/** The numbers of the new lines that meet a test. `view` is the text with some parts masked. */
export function newLines(deed: Deed & { type: 'write' }, view: string, test: (line: string) => boolean): number[] {
  const written = deed.text.split('\n');
  return view
    .split('\n')
    .flatMap((line, index) => (test(line) && !deed.old.has(written[index] ?? '') ? index + 1 : []));
}

export const SCRIPT_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const HASH_COMMENT_FILE = /\.(?:py|rb|sh|bash|r|pl|gd|ex|exs)$/i;
export const CODE_FILE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|sh|bash|r|pl|gd|go|rs|java|kt|swift|cs|php|dart|lua|scala|c|cc|cpp|h|hpp|s?css|less|sql)$/i;

const STRING = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|\x60(?:[^\x60\\]|\\[\s\S])*\x60|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const REGEX = String.raw`(?<=[=(,:] ?)/(?![*/])(?:[^/\\\n]|\\.)+/`;
const SLASH_SYNTAX = new RegExp(String.raw`//.*|/\*[\s\S]*?\*/|^[ \t]*\*(?: .*|/)?$|${STRING}|${REGEX}`, 'gm');
const HASH_SYNTAX = new RegExp(`#.*|${STRING}`, 'g');

/** Code with its comments and the inside of its strings masked. A one-line string keeps its quotes, unless it holds the other kind. */
export function bareCode(path: string, text: string): string {
  return text.replace(HASH_COMMENT_FILE.test(path) ? HASH_SYNTAX : SLASH_SYNTAX, (token) => {
    const masked = token.replace(/[^\n]/g, '·');
    const isPlainString = /^"[^"'\n]*"$|^'[^"'\n]*'$/.test(token);
    return isPlainString ? `${token[0]}${masked.slice(2)}${token[0]}` : masked;
  });
}
