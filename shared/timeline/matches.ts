export type Span = readonly [start: number, end: number];

/** Matches `needle` literally, in any case. */
export const literalPattern = (needle: string, flags = ''): RegExp => new RegExp(RegExp.escape(needle), `iu${flags}`);

export function findMatches(text: string, needle: string): Span[] {
  if (needle === '') return [];
  return Array.from(text.matchAll(literalPattern(needle, 'g')), (match) => [
    match.index,
    match.index + match[0].length,
  ]);
}
