import type { Mark, Passage } from './draft.ts';

const MAX_MARKS = 40;
const SHORTEST = 4;

/** Far more than any excerpt shows, so that redaction still sees what stands around it. */
const FROZEN_REACH = 200_000;

/** Where the lines of `quotes` stand in a text. */
export function findMarks(text: string, quotes: readonly string[]): Mark[] {
  const wanted = quotes.flatMap((quote) => quote.split('\n')).map((line) => line.replace(/…$/, '').trim());
  const telling = wanted.filter((line) => line.length >= SHORTEST);
  const needles = (telling.length > 0 ? telling : wanted.filter(Boolean)).slice(0, MAX_MARKS);
  if (needles.length === 0) return [];
  return text
    .split('\n')
    .flatMap((content, line) => {
      const column = needles.map((needle) => content.indexOf(needle)).find((found) => found >= 0);
      return column === undefined ? [] : { line, column };
    })
    .slice(0, MAX_MARKS);
}

/** Keeps a draft small: of a huge text, the whole lines within reach of its first mark. */
export function withinReach(passage: Passage, marks: readonly Mark[]): { passage: Passage; marks: Mark[] } {
  if (passage.text.length <= 2 * FROZEN_REACH) return { passage, marks: [...marks] };
  const lines = passage.text.split('\n');
  const centre = marks[0]?.line ?? 0;
  let [from, to] = [centre, centre + 1];
  for (let size = 0; from > 0 && size < FROZEN_REACH;) size += (lines[--from]?.length ?? 0) + 1;
  for (let size = 0; to < lines.length && size < FROZEN_REACH;) size += (lines[to++]?.length ?? 0) + 1;
  const numbers = passage.lineNumbers ?? lines.map((_, position) => position + 1);
  const lineNumbers = numbers.slice(from, to);
  return {
    passage: {
      ...passage,
      text: lines.slice(from, to).join('\n'),
      lineNumbers,
      totalLines: numbers.at(-1) ?? undefined,
    },
    marks: marks.flatMap(({ line, column }) => (line < to ? { line: line - from, column } : [])),
  };
}
