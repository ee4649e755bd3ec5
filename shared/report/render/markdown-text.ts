import { formatCount } from '#shared/format.ts';
import { printable } from '#shared/printable.ts';
import { splitAtGaps } from '#shared/report/placeholder.ts';
import { type Figures, isNumeric } from './figures.ts';
import { splitAtCode } from './wording.ts';

/** Longer than any run of backticks in the text, so that the text cannot close it. */
const backticks = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));

/** What GitHub would link or notify, however it is escaped: addresses, mentions and issue numbers. */
const LIVE_WORD = /:\/\/|www\.|@|#\d|\bGH-\d|mailto:|xmpp:/i;

interface Piece {
  text: string;
  isCode: boolean;
}

function pieces(text: string): Piece[] {
  return splitAtGaps(text).flatMap((part, index) =>
    index % 2 === 1
      ? { text: part, isCode: true }
      : part.split(/( )/).map((word) => ({ text: word, isCode: LIVE_WORD.test(word) })),
  );
}

function codeSpan(text: string): string {
  const [fence, padding] = [backticks(text, 1), /^[` ]|[` ]$/.test(text) ? ' ' : ''];
  return text.trim() === '' ? text : fence + padding + text + padding + fence;
}

const escapeText = (text: string): string => text.replace(/[\\`*_[\]<>&|~$!#]/g, '\\$&');

function serialise(all: Piece[], inTable: boolean): string {
  // Two code spans in a row would read as one with a longer fence.
  const joined: Piece[] = [];
  for (const piece of all.filter(({ text }) => text !== '')) {
    const last = joined.at(-1);
    if (last?.isCode === piece.isCode) last.text += piece.text;
    else joined.push({ ...piece });
  }
  // A bar ends a cell even inside code.
  const code = (text: string): string => (inTable ? text.split('|').map(codeSpan).join('\\|') : codeSpan(text));
  return joined.map(({ text, isCode }) => (isCode ? code(text) : escapeText(text))).join('');
}

const oneLine = (text: string): string => printable(text.replace(/\s+/g, ' ').trim());

/** A sentence in which only backticks mean anything. */
export function inline(text: string, inTable: boolean = false): string {
  const parts = splitAtCode(oneLine(text)).flatMap((part, index) =>
    index % 2 === 1 ? { text: part, isCode: true } : pieces(part),
  );
  return serialise(parts, inTable).replace(/^[-+=:]|(?<=^\d+)[.)]/, '\\$&');
}

export const code = (text: string): string => codeSpan(oneLine(text));

export const paragraphs = (text: string): string =>
  text
    .split(/\n\s*\n/)
    .map((paragraph) =>
      paragraph
        .trim()
        .split('\n')
        .map((line) => inline(line))
        .join('  \n'),
    )
    .join('\n\n');

export function fenced(language: string, lines: string[]): string {
  const text = printable(lines.join('\n'));
  const fence = backticks(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function table(figures: Figures): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const cell = (value: string | number | null): string =>
    typeof value === 'string' ? inline(value, true) : formatCount(value);
  const rule = figures.columns.map((_, column) => (isNumeric(figures, column) ? '--:' : '---'));
  return [figures.columns.map(cell), rule, ...figures.rows.map((row) => row.map(cell))].map(line).join('\n');
}
