import { diffArrays } from 'diff';
import { plural } from '#shared/format.ts';

/** `⋯` stands for lines that are left out, and its text says how many. */
export interface DiffLine {
  sign: '+' | '-' | ' ' | '⋯';
  text: string;
}

/** Past this many changed lines the exact difference is too slow to find, and all is shown as replaced. */
const MAX_EDITS = 2000;

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

const signed = (sign: DiffLine['sign'], lines: string[]): DiffLine[] => lines.map((text) => ({ sign, text }));

/** The changed lines, with `context` unchanged ones around each change. */
export function lineDiff(before: string, after: string, context: number): DiffLine[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  const changes = diffArrays(old, now, { maxEditLength: MAX_EDITS });
  if (!changes) return [...signed('-', old), ...signed('+', now)];
  return changes.flatMap(({ added, removed, value }, position): DiffLine[] => {
    if (added || removed) return signed(added ? '+' : '-', value);
    const [head, tail] = [position === 0 ? 0 : context, position === changes.length - 1 ? 0 : context];
    const hidden = value.length - head - tail;
    if (hidden <= 1) return signed(' ', value);
    const gap: DiffLine = { sign: '⋯', text: plural(hidden, 'unchanged line') };
    return [...signed(' ', value.slice(0, head)), gap, ...signed(' ', value.slice(head + hidden))];
  });
}

export const clipDiff = (lines: DiffLine[], max: number): DiffLine[] =>
  lines.length <= max + 1
    ? lines
    : [...lines.slice(0, max), { sign: '⋯', text: plural(lines.length - max, 'more line') }];
