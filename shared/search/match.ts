import type { SearchHit } from '#shared/api/search.ts';

const CONTEXT = { before: 50, after: 110 };

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Finds a term as plain text, in any case. */
export function matcher(term: string): (text: string) => Pick<SearchHit, 'snippet' | 'match'> | null {
  const pattern = new RegExp(escapeRegExp(term), 'iu');
  const oneLine = (text: string): string => text.toWellFormed().replace(/\s+/g, ' ');
  return (text) => {
    const found = pattern.exec(text);
    if (!found) return null;
    const end = found.index + found[0].length;
    const from = Math.max(0, found.index - CONTEXT.before);
    const before = (from > 0 ? '…' : '') + oneLine(text.slice(from, found.index)).trimStart();
    const after =
      oneLine(text.slice(end, end + CONTEXT.after)).trimEnd() + (end + CONTEXT.after < text.length ? '…' : '');
    return { snippet: before + found[0] + after, match: [before.length, before.length + found[0].length] };
  };
}

/**
 * A pattern that a raw line must match if its text holds the term, so that other lines need not be parsed.
 * JSON writers escape different characters, but none escapes a letter, a digit or an underscore.
 */
export function rawPattern(term: string): RegExp | null {
  const [longest] = (term.match(/\w{2,}/g) ?? []).sort((a, b) => b.length - a.length);
  return longest === undefined ? null : new RegExp(longest, 'gi');
}
