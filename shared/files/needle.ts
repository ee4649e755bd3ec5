/** What to look for when tracing a text, and how well another text matches it. */

import { squeeze, unsigned } from './quotes.ts';
import type { TraceHit } from './results.ts';

export interface Needle {
  text: string;
  /** Its lines, without indentation, patch signs and fences. */
  lines: string[];
  /** Its names, for a text of which no line is found as it stands. */
  names: string[];
}

export interface Match {
  score: number;
  pieces: string[];
}

const MAX_PIECES = 200;
const PATCH_FRAME = /^\s*(?:```|~~~|@@ |--- |\+\+\+ |diff --git )/;

/** Words written as code is: `camelCase`, `snake_case`, or a file name. */
export const namesIn = (text: string): string[] => [
  ...new Set(
    text.match(
      /\b(?:[\w-]{2,80}\/){0,8}[\w-]{2,80}\.[a-z]{1,4}\b(?![\w(.])|\b(?=\w{4,80}\b)(?:[A-Za-z][a-z\d]*[a-z\d][A-Z]\w*|[A-Za-z][A-Za-z\d]*_\w+)/g,
    ),
  ),
];

export function needleOf(text: string): Needle {
  const raw = text.split('\n').filter((line) => line.trim() !== '' && !PATCH_FRAME.test(line));
  // A lone `-x` is an option, not a removed line.
  const all = raw.length === 1 && !/^\s*[-+]\s/.test(text) ? raw.map(squeeze) : raw.map(unsigned);
  const telling = all.filter((line) => /[\p{L}\p{N}]/u.test(line) && line.length >= 4);
  const lines = [...new Set(telling.length > 0 ? telling : all.length > 0 ? all : [squeeze(text)])]
    .filter(Boolean)
    .slice(0, MAX_PIECES);
  const names = namesIn(lines.join('\n')).filter((name) => !lines.includes(name));
  return { text, lines, names: names.slice(0, MAX_PIECES) };
}

const isWordCharacter = (character: string | undefined): boolean => character !== undefined && /\w/.test(character);

/** A name counts only as a whole word, so that `total` is not found in `subtotal`. */
function occurs(piece: string, text: string): boolean {
  if (!/^\w+$/.test(piece)) return text.includes(piece);
  for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
    if (!isWordCharacter(text[at - 1]) && !isWordCharacter(text[at + piece.length])) return true;
  }
  return false;
}

const lengthOf = (pieces: readonly string[]): number => pieces.reduce((sum, piece) => sum + piece.length, 0);

/** `squeezed` has been through `squeeze`. A match by names alone needs most of them, and scores at most a half. */
export function match({ lines, names }: Needle, squeezed: string): Match | null {
  const found = lines.filter((line) => occurs(line, squeezed));
  if (found.length > 0) return { score: lengthOf(found) / lengthOf(lines), pieces: found };
  const [only] = lines;
  if (lines.length === 1 && only && squeezed.includes(only)) return { score: 0.5, pieces: lines };
  const named = names.filter((name) => occurs(name, squeezed));
  if (named.length === 0 || 2 * named.length < names.length) return null;
  return { score: Math.min(0.5, lengthOf(named) / lengthOf(lines)), pieces: named };
}

/** Whether a text declares the name that is traced, and does not just use it. */
export function declares({ lines: [name = '', more] }: Needle, squeezed: string): boolean {
  if (more !== undefined || !/^\w+$/.test(name)) return false;
  const keywords = 'function|class|interface|type|enum|struct|trait|const|let|var|def|defp|fn|func(?: \\([^)]*\\))?';
  return new RegExp(`\\b(?:${keywords}) ${name}\\b`).test(squeezed);
}

const EXCERPT_LINES = 7;
const EXCERPT_COLUMNS = 220;

function clipAround(line: string, piece: string | undefined): string {
  if (line.length <= EXCERPT_COLUMNS) return line;
  const start = Math.max(0, line.indexOf(piece?.split(' ')[0] ?? '') - 60);
  const end = start + EXCERPT_COLUMNS;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).toWellFormed()}${end < line.length ? '…' : ''}`;
}

/** The lines around the first that holds the longest piece. */
export function excerptAround(text: string, pieces: readonly string[]): TraceHit['excerpt'] {
  const lines = text.split('\n');
  const longest = pieces.reduce((best, piece) => (piece.length > best.length ? piece : best), '');
  const at = Math.max(
    0,
    lines.findIndex((line) => squeeze(line).includes(longest)),
  );
  const start = Math.max(0, at - (pieces.length > 1 ? 2 : 1));
  return lines.slice(start, start + (pieces.length > 1 ? EXCERPT_LINES : 3)).map((line) => {
    const piece = pieces.find((each) => squeeze(line).includes(each));
    return { text: clipAround(line, piece), matched: piece !== undefined };
  });
}
