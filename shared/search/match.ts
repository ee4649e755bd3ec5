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

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');

/** A line is scanned as bytes, and JSON writers differ in what they escape. None escapes an ASCII word. */
function rawCharacter(character: string): string {
  const code = character.charCodeAt(0);
  const bytes = code < 0x80 ? `\\\\?\\x${hex(code, 2)}` : encodeURIComponent(character).replaceAll('%', '\\x');
  const escaped = character.split('').map((unit) => `\\\\u${hex(unit.charCodeAt(0), 4)}`);
  return `(?:${bytes}|${escaped.join('')})`;
}

/** Other letters have cases, and a tool's fields are joined with colons and line ends that its record lacks. */
const RAW_RUN = /(?:\w|[^\s:\p{Cased}\p{C}\p{M}])+/gu;

function rawPattern(spellings: string[]): RegExp | null {
  const runs = spellings.map((text) => text.match(RAW_RUN)?.sort((a, b) => b.length - a.length)[0]);
  const patterns = runs.map((run) => run?.replace(/\W/gu, rawCharacter));
  return patterns.includes(undefined) ? null : new RegExp([...new Set(patterns)].join('|'), 'gi');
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
    raw: rawPattern(spellings),
  };
}
