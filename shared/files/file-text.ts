import { cellsSaved, isNotebook } from '#shared/transcript/notebook.ts';
import type { LineRun } from '#shared/transcript/numbered-lines.ts';

/** Consecutive lines, kept as one string: a session can hold thousands of versions. */
export interface Run {
  start: number;
  text: string;
}

/** What is known of a file's text: all of it, or some runs of lines. */
export interface FileText {
  /** In order, and never touching. */
  runs: Run[];
  /** Whether the last run reaches the end of the file. */
  ended: boolean;
  /** Shell output, which has lost the blank space at its two ends. */
  trimmed?: boolean;
}

export const normalise = (text: string): string => text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

export const wholeText = (text: string): FileText => ({ runs: [{ start: 1, text: normalise(text) }], ended: true });

/** A saved file, in the form in which the model would be shown it. */
export const savedText = (path: string, text: string): FileText =>
  wholeText(isNotebook(path) ? cellsSaved(text) : text);

export const excerptOf = (runs: readonly LineRun[]): FileText => ({
  runs: runs.map(({ start, lines }) => ({ start, text: lines.join('\n') })),
  ended: false,
});

/** Null for a part of a file. */
export function contentOf({ runs, ended }: FileText): string | null {
  const [run] = runs;
  return ended && runs.length === 1 && run?.start === 1 ? run.text : null;
}

export const isWhole = (text: FileText): boolean => contentOf(text) !== null;

export const holds = (text: FileText, part: string): boolean => text.runs.some((run) => run.text.includes(part));

export function lineCount(text: string): number {
  let count = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** By line number, in order. A final newline starts no further line. */
export function linesOf({ runs, ended }: FileText): Map<number, string> {
  const lines = new Map<number, string>();
  for (const run of runs) {
    const split = run.text.split('\n');
    if (ended && run === runs.at(-1) && split.at(-1) === '') split.pop();
    for (const [offset, line] of split.entries()) lines.set(run.start + offset, line);
  }
  return lines;
}

export function fromLines(lines: Iterable<[number, string]>, ended: boolean): FileText {
  const runs: LineRun[] = [];
  for (const [number, line] of [...lines].sort(([a], [b]) => a - b)) {
    const last = runs.at(-1);
    if (last && last.start + last.lines.length === number) last.lines.push(line);
    else runs.push({ start: number, lines: [line] });
  }
  if (ended) runs.at(-1)?.lines.push('');
  return { ...excerptOf(runs), ended };
}

/** Such as "lines 1–20, 100–119". */
export function describeRuns(text: FileText): string {
  const ranges = text.runs.map((run) => {
    const finalNewline = text.ended && run === text.runs.at(-1) && run.text.endsWith('\n');
    const last = run.start + lineCount(run.text) - (finalNewline ? 2 : 1);
    return last === run.start ? `${last}` : `${run.start}–${last}`;
  });
  const listed = ranges.length > 3 ? `${ranges.slice(0, 3).join(', ')}, …` : ranges.join(', ');
  return `${/^\d+$/.test(listed) ? 'line' : 'lines'} ${listed}`;
}
