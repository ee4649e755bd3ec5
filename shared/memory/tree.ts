/** A folder on disk, or in a commit. Paths are relative to it, with forward slashes. */
export interface Tree {
  /** How its files are cited. */
  readonly path: string;
  read(path: string): string | null;
  has(path: string): boolean;
  /** The names in a folder. */
  list(folder: string): string[];
  /** Whether git is told to. */
  ignores(path: string): boolean;
}

export interface Checkout extends Tree {
  /** Every file that git does not ignore; `complete` is false where there were too many to visit. */
  files(): { paths: string[]; complete: boolean };
}

/** Whether a relative path stays in its tree. */
export const isInside = (path: string | null): path is string =>
  path !== null && !/^(?:\.\.(?:\/|$)|\/|[A-Za-z]:)/.test(path);

/** The line of a text on which a pattern first matches, from 1. */
export function lineOf(text: string, pattern: RegExp): { line: number; text: string } | null {
  const lines = text.split('\n');
  const position = lines.findIndex((line) => pattern.test(line));
  return position < 0 ? null : { line: position + 1, text: lines[position]?.trim() ?? '' };
}
