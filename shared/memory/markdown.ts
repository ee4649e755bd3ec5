export interface Line {
  /** In the file, from 1. */
  number: number;
  text: string;
  /** Inside a fenced block: its language, which may be empty. Null outside one. */
  code: string | null;
}

/** The indent and list mark of a line. */
export const BULLET = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?/;

const FRONTMATTER = /^\s*---[ \t]*\n(?:([\s\S]*?)\n)??---[ \t]*(?:\n|$)/;
const FENCE = /^\s*(?:```+|~~~+)\s*([\w-]*)[^`]*$/;

export const frontmatterSource = (text: string): string => FRONTMATTER.exec(text)?.[1] ?? '';

/** How many lines the frontmatter takes. */
export const frontmatterLength = (text: string): number =>
  FRONTMATTER.exec(text)?.[0].trimEnd().split('\n').length ?? 0;

/** The lines that Claude Code loads: all but the frontmatter, block comments and the blank lines after those. */
export function contentLines(text: string): Line[] {
  const skipped = frontmatterLength(text);
  const lines: Line[] = [];
  let code: string | null = null;
  let inComment = false;
  let afterComment = false;
  for (const [offset, raw] of text.split('\n').slice(skipped).entries()) {
    const number = skipped + offset + 1;
    if (inComment || (code === null && /^ {0,3}<!--/.test(raw))) {
      const end = raw.indexOf('-->');
      inComment = end < 0;
      const rest = inComment ? '' : raw.slice(end + 3);
      afterComment = !rest.trim();
      if (!afterComment) lines.push({ number, text: rest, code });
      continue;
    }
    afterComment &&= !raw.trim();
    if (afterComment) continue;
    const fence = FENCE.exec(raw);
    lines.push({ number, text: raw, code: fence ? 'fence' : code });
    if (fence) code = code === null ? (fence[1] ?? '') : null;
  }
  return lines.slice(
    Math.max(
      lines.findIndex((line) => line.text.trim()),
      0,
    ),
    lines.findLastIndex((line) => line.text.trim()) + 1,
  );
}

export const joinLines = (lines: readonly Line[]): string => lines.map((line) => line.text).join('\n');

/** An instruction file as it would load. */
export const loadedText = (text: string): string => joinLines(contentLines(text));

/** Without the differences that editors bring: decomposed accents, bare carriage returns, no-break spaces. */
export const plainText = (text: string): string =>
  text.normalize('NFC').replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');

/** The lines that say something, for comparing texts whose spacing or accents were saved differently. */
export const significantLines = (text: string): string[] =>
  plainText(text)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
