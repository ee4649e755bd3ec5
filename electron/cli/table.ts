import stringWidth from 'fast-string-width';
import { printable } from '#shared/printable.ts';

// In a terminal the last column wraps under itself. In a pipe a row stays one line, and the slow import is spared.
const wrap = process.stdout.isTTY ? (await import('fast-wrap-ansi')).wrapAnsi : null;

type Cell = string | number | null | undefined;

export const shortId = (id: string): string => (/^[0-9a-f-]{36}$/.test(id) ? id.slice(0, 8) : id);

const MAX_CELL = 110;
/** The last column pushes no other aside, so it has room for a whole sentence. */
const MAX_LAST_CELL = 200;
const MIN_WRAPPED = 24;

function cellText(cell: Cell, column: number, row: Cell[]): string {
  const most = column === row.length - 1 ? MAX_LAST_CELL : MAX_CELL;
  if (typeof cell === 'number') return cell.toLocaleString('en-US');
  const text = printable((cell ?? '-').slice(0, 4 * most).replace(/\s+/g, ' '));
  return text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text;
}

/** Aligned columns, numbers to the right; `empty` where there are no rows. */
export function table(headings: string[], rows: Cell[][], empty: string = 'Nothing to show.'): string {
  if (rows.length === 0) return empty;
  const lines = [headings, ...rows.map((row) => row.map(cellText))];
  const columns = headings.map((_, column) => ({
    width: lines.reduce((widest, line) => Math.max(widest, stringWidth(line[column] ?? '')), 0),
    numeric: rows.some((row) => typeof row[column] === 'number' || /^[≥ <]*\$[\d,.]+$/.test(row[column] ?? '')),
  }));
  const indent = columns.slice(0, -1).reduce((total, { width }) => total + width + 2, 0);
  const room = process.stdout.columns - indent;
  const layOut = (line: string[]): string[] =>
    columns.map(({ width, numeric }, column) => {
      const text = line[column] ?? '';
      if (wrap && column === columns.length - 1 && !numeric && room >= MIN_WRAPPED)
        return wrap(text, room, { hard: true }).replaceAll('\n', `\n${' '.repeat(indent)}`);
      const padding = ' '.repeat(width - stringWidth(text));
      return numeric ? padding + text : text + padding;
    });
  return lines.map((line) => layOut(line).join('  ').trimEnd()).join('\n');
}
