import type { SearchHit } from '#shared/api/search.ts';
import { literalPattern } from '#shared/timeline/matches.ts';
import { filterTest } from './filter.ts';

const CONTEXT = { before: 50, after: 110 };

export type Match = Pick<SearchHit, 'snippet' | 'match'>;

/** Plain text to find, in any case. */
export interface Term {
  find(text: string): Match | null;
  /** False only for a filter whose texts cannot hold it. */
  mayBeIn(filter: Uint8Array): boolean;
  /** What a raw line must match if its text holds the term, so that other lines need not be parsed. */
  raw: RegExp | null;
}

/** macOS stores accents apart from their letters, and Windows ends lines with two characters. */
function spellingsOf(text: string): string[] {
  const accented = [text, text.normalize('NFC'), text.normalize('NFD')];
  return [...new Set(accented.flatMap((spelling) => [spelling, spelling.replace(/\r?\n/g, '\r\n')]))];
}

/** A cut can fall inside an emoji. */
const oneLine = (text: string): string => text.replace(/\p{Cs}/gu, '').replace(/\s+/g, ' ');

function snippetAt(text: string, { index, 0: found }: RegExpExecArray): Match {
  const [from, end] = [Math.max(0, index - CONTEXT.before), index + found.length];
  const before = (from > 0 ? '…' : '') + oneLine(text.slice(from, index)).trimStart();
  const after =
    oneLine(text.slice(end, end + CONTEXT.after)).trimEnd() + (end + CONTEXT.after < text.length ? '…' : '');
  return { snippet: before + found + after, match: [before.length, before.length + found.length] };
}

/** JSON writers escape different characters, but none escapes a letter, a digit or an underscore. */
function rawPattern(text: string): RegExp | null {
  const [longest] = (text.normalize('NFC').match(/\w{2,}/g) ?? []).sort((a, b) => b.length - a.length);
  return longest === undefined ? null : new RegExp(longest, 'gi');
}

export function termOf(text: string): Term {
  const spellings = spellingsOf(text);
  const pattern = new RegExp(spellings.map((spelling) => literalPattern(spelling).source).join('|'), 'iu');
  const tests = spellings.map(filterTest);
  return {
    find(within: string): Match | null {
      const found = pattern.exec(within);
      return found && snippetAt(within, found);
    },
    mayBeIn: (filter) => tests.some((test) => test(filter)),
    raw: rawPattern(text),
  };
}
