import type { Scanner, Span } from './span.ts';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');

const DECORATIONS = anyOf(
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours
  /(?:\x1b|\\u001b|\\x1b|\\033)\[[0-9;]{0,30}[A-Za-z]/,
  /[\u00ad\u200b-\u200f\u2060\ufeff]/,
  /^ {0,8}\d{1,7}[\t→]/,
  // Many rules want a word boundary before a key, and Chinese or Japanese text has none.
  /(?<boundary>(?<=[\u3040-\u9fff])(?=[A-Za-z]))/,
);

const ESCAPES = anyOf(
  /\\{1,8}[ux](?<unicode>(?<=u)[0-9a-fA-F]{4}|(?<=x)[2-7][0-9a-fA-F])/,
  /\\{1,8}(?<escaped>["'/nrt])/,
  /%(?<percent>[2-7][0-9A-Fa-f])/,
  /&(?<entity>quot|amp|#39|#x27);/,
);

const ESCAPED: Record<string, string> = { n: '\n', r: '\n', t: '\t', quot: '"', amp: '&', '#39': "'", '#x27': "'" };

function undisguise({ unicode, percent, escaped, entity, boundary }: Record<string, string | undefined>): string {
  const code = unicode ?? percent;
  if (code) return String.fromCharCode(Number.parseInt(code, 16));
  const name = escaped ?? entity;
  if (name) return ESCAPED[name] ?? name;
  return boundary === undefined ? '' : ' ';
}

interface PlainView {
  plain: string;
  /** From each of these positions in `plain` on, the original is `shift` further along. */
  shifts: { from: number; shift: number }[];
}

function plainView(text: string, disguises: RegExp): PlainView {
  const shifts = [{ from: 0, shift: 0 }];
  let [plain, taken] = ['', 0];
  for (const { index, groups = {}, 0: disguise } of text.matchAll(disguises)) {
    plain += text.slice(taken, index) + undisguise(groups);
    taken = index + disguise.length;
    shifts.push({ from: plain.length, shift: taken - plain.length });
  }
  return { plain: plain + text.slice(taken), shifts };
}

function originalPosition({ shifts }: PlainView, position: number): number {
  let [low, high] = [0, shifts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((shifts[middle]?.from ?? 0) <= position) low = middle;
    else high = middle - 1;
  }
  return position + (shifts[low]?.shift ?? 0);
}

function scanBoth(text: string, disguises: RegExp, scan: Scanner): Span[] {
  const view = plainView(text, disguises);
  if (view.plain === text) return scan(text);
  const undisguised = scan(view.plain).map((span) => ({
    ...span,
    start: originalPosition(view, span.start),
    end: originalPosition(view, span.end),
  }));
  return [...undisguised, ...scan(text)];
}

/**
 * Scans a text with colours, line numbers and JSON, URL or HTML escapes undone, and also as it stands,
 * since what looks like an escape may be none: `C:\Users\nina`.
 */
export const scanThroughDisguises = (text: string, scan: Scanner): Span[] =>
  scanBoth(text, DECORATIONS, (undecorated) => scanBoth(undecorated, ESCAPES, scan));
