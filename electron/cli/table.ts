import stringWidth from 'fast-string-width';
import { printable } from '#shared/printable.ts';

type Cell = string | number | null | undefined;

export const shortId = (id: string): string => (/^[0-9a-f-]{36}$/.test(id) ? id.slice(0, 8) : id);

const MAX_CELL = 110;

function cellText(cell: Cell): string {
  if (typeof cell === 'number') return cell.toLocaleString('en-US');
  const text = printable((cell ?? '-').slice(0, 4 * MAX_CELL).replace(/\s+/g, ' '));
  return text.length > MAX_CELL ? `${text.slice(0, MAX_CELL - 1).toWellFormed()}…` : text;
}

/** Aligned columns, numbers to the right; `empty` where there are no rows. */
export function table(headings: string[], rows: Cell[][], empty: string = 'Nothing to show.'): string {
  if (rows.length === 0) return empty;
  const lines = [headings, ...rows.map((row) => row.map(cellText))];
  const columns = headings.map((_, column) => ({
    width: lines.reduce((widest, line) => Math.max(widest, stringWidth(line[column] ?? '')), 0),
    numeric: rows.some((row) => typeof row[column] === 'number' || /^[≥ <]*\$[\d,.]+$/.test(row[column] ?? '')),
  }));
  const layOut = (line: string[]): string[] =>
    columns.map(({ width, numeric }, column) => {
      const text = line[column] ?? '';
      const padding = ' '.repeat(width - stringWidth(text));
      return numeric ? padding + text : text + padding;
    });
  return lines.map((line) => layOut(line).join('  ').trimEnd()).join('\n');
}
