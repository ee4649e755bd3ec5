const SECRET_KINDS = ['private-key', 'key', 'secret', 'env', 'email', 'home', 'user', 'term', 'data'] as const;

export type SecretKind = (typeof SECRET_KINDS)[number];

/** Stands for the part of a long line that an excerpt leaves out. */
export const ELISION = '[…]';

export const placeholder = (kind: SecretKind, number: number): string => `[redacted:${kind}-${number}]`;

const PLACEHOLDER = String.raw`\[redacted:(?:${SECRET_KINDS.join('|')})-\d{1,6}\]`;

const GAP = new RegExp(String.raw`(${PLACEHOLDER}|\[…\])`);

export const placeholdersIn = (text: string): string[] => text.match(new RegExp(PLACEHOLDER, 'g')) ?? [];

/** Text at even positions; placeholders and elisions at odd ones. */
export const splitAtGaps = (text: string): string[] => text.split(GAP);

/** Whether `original` reads as `quoted` once each gap is filled with at least one character. */
export function fillsGaps(quoted: string, original: string): boolean {
  const [first = '', ...rest] = splitAtGaps(quoted).filter((_, position) => position % 2 === 0);
  const last = rest.pop();
  if (last === undefined) return quoted === original;
  if (!original.startsWith(first)) return false;
  let position = first.length;
  for (const span of rest) {
    const found = original.indexOf(span, position + 1);
    if (found < 0) return false;
    position = found + span.length;
  }
  return original.endsWith(last) && original.length - last.length > position;
}
