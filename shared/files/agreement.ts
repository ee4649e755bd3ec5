import { contentOf, type FileText, isWhole, linesOf } from './file-text.ts';

/** Some versions of Read cut longer lines to this length. */
const LINE_LIMIT = 2000;

/** Published transcripts have secrets, and much that only looks like one, masked in some fields but not in others. */
export const isMasked = (text: string): boolean => text.includes('REDACTED');

const wasCut = (line: string, full: string): boolean =>
  line.length >= LINE_LIMIT &&
  line.length < LINE_LIMIT + 50 &&
  full.length > line.length &&
  full.startsWith(line.slice(0, LINE_LIMIT));

const sameLine = (a: string, b: string): boolean =>
  a === b || isMasked(a) !== isMasked(b) || wasCut(a, b) || wasCut(b, a);

/** The lines of `text`, with the blank space that a shell trimmed from it taken back from `other`. */
export function alignedLines(text: FileText, other: FileText): Map<number, string> {
  const lines = linesOf(text);
  if (!text.trimmed) return lines;
  const reference = linesOf(other);
  const start = text.runs[0]?.start ?? 1;
  const aligned = new Map<number, string>();
  const takeBlanks = (): void => {
    for (let next = start + aligned.size; reference.get(next)?.trim() === ''; next++)
      aligned.set(next, reference.get(next) ?? '');
  };
  takeBlanks();
  for (const [number, line] of lines) {
    const there = reference.get(start + aligned.size);
    const atEdge = number === start || number === start + lines.size - 1;
    aligned.set(start + aligned.size, atEdge && there?.trim() === line.trim() ? there : line);
  }
  if (text.ended) takeBlanks();
  return aligned;
}

const lastNumber = (lines: Map<number, string>): number => [...lines.keys()].at(-1) ?? 0;

/** The common case, without cutting a long file into lines: a part stands in the whole, exactly and in its place. */
function standsIn(whole: string | null, { runs, ended }: FileText): boolean {
  if (whole === null) return false;
  let [line, at] = [1, 0];
  return runs.every(({ start, text }, index) => {
    for (; line < start; line++) {
      at = whole.indexOf('\n', at) + 1;
      if (at === 0) return false;
    }
    const next = ended && index === runs.length - 1 ? undefined : '\n';
    return whole.startsWith(text, at) && whole[at + text.length] === next;
  });
}

/** Whether `copy` could be a copy of `file`, on the lines known of both. A final newline alone is no difference. */
export function agrees(copy: FileText, file: FileText): boolean {
  const content = contentOf(copy);
  if (standsIn(content, file) || standsIn(contentOf(file), copy)) return true;
  const [ours, theirs] = [alignedLines(copy, file), alignedLines(file, copy)];
  const theirEnd = lastNumber(theirs);
  if (content !== null && theirEnd > ours.size + (file.ended ? 0 : 1)) return false;
  for (const [number, line] of ours) {
    const there = theirs.get(number);
    if (there !== undefined && !sameLine(line, there)) return false;
    // An excerpt cannot tell the empty line after a final newline from a real one.
    if (file.ended && number > theirEnd + (line === '' && !copy.ended ? 1 : 0)) return false;
  }
  return true;
}

/** Whether `file` shows every line that `copy` has. */
export function covers(file: FileText, copy: FileText): boolean {
  if (isWhole(file)) return true;
  if (isWhole(copy)) return false;
  const known = linesOf(file);
  return [...linesOf(copy).keys()].every((number) => known.has(number));
}

/** Sorted, since formatters also reorder imports. */
const wordsOf = (content: string): string => (content.match(/[\p{L}\p{N}_]+|[^\s"'`,;()-]/gu) ?? []).sort().join(' ');

/** The text from a line on, without what formatters add and remove. */
function streamFrom(lines: Map<number, string>, start: number): string {
  let stream = '';
  for (let number = start; lines.has(number); number++) stream += lines.get(number);
  return stream.replace(/[\s"'`,;()]/g, '');
}

/** Whether a formatter could have made one of the other; null where the parts known cannot tell. */
export function differsInLayoutOnly(a: FileText, b: FileText): boolean | null {
  const [first, second] = [contentOf(a), contentOf(b)];
  if (first !== null && second !== null) return wordsOf(first) === wordsOf(second);
  const [ours, theirs] = [linesOf(a), linesOf(b)];
  const start = [...ours].find(([number, line]) => (theirs.get(number) ?? line) !== line)?.[0];
  if (start === undefined) return null;
  const [x, y] = [streamFrom(ours, start), streamFrom(theirs, start)];
  return x !== '' && y !== '' && (x.startsWith(y) || y.startsWith(x)) ? true : null;
}
