import { lineDiff } from '#shared/timeline/line-diff.ts';
import type { Mark, Passage } from './draft.ts';
import type { BlockOf, QuotedLine } from './model.ts';
import { ELISION, splitAtGaps } from './placeholder.ts';

export interface Budget {
  lines: number;
  columns: number;
}

export const SHORT: Budget = { lines: 24, columns: 600 };
export const LONG: Budget = { lines: 400, columns: 4000 };

const CONTEXT = 3;
/** How far a cut moves to fall between words. */
const WORD = 16;

export type NumberedText = Pick<Passage, 'text' | 'lineNumbers' | 'totalLines'>;

interface Line {
  number: number;
  text: string;
  /** In the passage. */
  position: number;
}

export function numberedLines({ text, lineNumbers }: NumberedText): Line[] {
  const lines = text === '' ? [] : text.replace(/\r?\n?$/, '').split(/\r*\n/);
  return lines.flatMap((line, position) => {
    const number = lineNumbers ? lineNumbers[position] : position + 1;
    return typeof number === 'number' ? { number, text: line, position } : [];
  });
}

/** About `columns` characters of a line, around `column`. Neither a placeholder nor a character is split. */
export function clip(line: string, columns: number, column: number = 0): string {
  if (line.length <= columns) return line;
  const earliest = column < columns / 2 ? 0 : Math.min(column - Math.floor(columns / 3), line.length - columns);
  const from = earliest === 0 ? 0 : earliest + Math.max(0, line.slice(earliest, earliest + WORD).indexOf(' '));
  const latest = earliest + columns;
  const to = latest + line.slice(latest, latest + WORD).indexOf(' ') + 1;
  let [kept, start] = ['', 0];
  let [keptFrom, keptTo] = [line.length, 0];
  for (const [index, part] of splitAtGaps(line.slice(0, to + 40)).entries()) {
    for (const unit of index % 2 === 1 ? [part] : part) {
      if (start + unit.length > from && start < to) {
        kept += unit;
        [keptFrom, keptTo] = [Math.min(keptFrom, start), start + unit.length];
      }
      start += unit.length;
    }
  }
  return (keptFrom > 0 ? ELISION : '') + kept + (keptTo < line.length ? ELISION : '');
}

/** The marked lines with what stands around them, or else the first lines. */
export function cutExcerpt(
  passage: NumberedText,
  marks: readonly Mark[],
  budget: Budget,
): Pick<BlockOf<'excerpt'>, 'lines' | 'totalLines'> {
  const all = numberedLines(passage);
  const shown = marks.slice(0, Math.floor(budget.lines / 2));
  const reach = Math.max(1, Math.floor(budget.lines / (2 * shown.length + 2)) - 1);
  const isNear = ({ position }: Line): boolean => shown.some(({ line }) => Math.abs(line - position) <= reach);
  const chosen = shown.length === 0 || all.length <= budget.lines ? all.slice(0, budget.lines) : all.filter(isNear);
  const lines = chosen.map(({ number, text, position }): QuotedLine => {
    const mark = marks.find(({ line }) => line === position);
    return { number, text: clip(text, budget.columns, mark?.column), marked: mark !== undefined };
  });
  return { lines, totalLines: passage.totalLines ?? all.at(-1)?.number ?? 0 };
}

type DiffLine = BlockOf<'diff'>['lines'][number];

const isChange = ({ before, after }: DiffLine): boolean => before === null || after === null;

function alignLines(before: Line[], after: Line[]): DiffLine[] {
  const joined = (lines: Line[]): string => lines.map(({ text }) => `${text}\n`).join('');
  let [left, right] = [0, 0];
  return lineDiff(joined(before), joined(after), Number.POSITIVE_INFINITY)
    .filter(({ sign }) => sign !== '⋯')
    .map(({ sign, text }) => ({
      before: sign === '+' ? null : (before[left++]?.number ?? null),
      after: sign === '-' ? null : (after[right++]?.number ?? null),
      text,
    }));
}

/** Where a changed line first departs from its neighbour on the other side. */
function firstDifference(line: DiffLine, lines: DiffLine[], position: number): number {
  const other = lines[line.after === null ? position + 1 : position - 1]?.text ?? '';
  let column = 0;
  while (isChange(line) && column < other.length && other[column] === line.text[column]) column++;
  return column;
}

export function cutDiff(
  before: NumberedText,
  after: NumberedText,
  budget: Budget,
): Pick<BlockOf<'diff'>, 'lines' | 'moreChanges'> {
  const nearChanges = alignLines(numberedLines(before), numberedLines(after)).filter((_, position, all) =>
    all.slice(Math.max(0, position - CONTEXT), position + CONTEXT + 1).some(isChange),
  );
  const limit = 2 * budget.lines;
  const lines = nearChanges.slice(0, limit).map((line, position, all) => ({
    ...line,
    text: clip(line.text, budget.columns, firstDifference(line, all, position)),
  }));
  return { lines, moreChanges: nearChanges.slice(limit).filter(isChange).length };
}
