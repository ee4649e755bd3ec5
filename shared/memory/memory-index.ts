import { utf8ToBytes } from '@noble/hashes/utils.js';
import { normalize } from 'pathe';
import { contentLines, joinLines, type Line } from './markdown.ts';

export const MAX_INDEX_LINES = 200;
const MAX_INDEX_BYTES = 25_000;

export const TRUNCATION_ADVICE = 'Shorten the index to one line a note, and move detail into topic files.';

interface IndexLink {
  /** Relative to the memory folder. */
  target: string;
  /** The link as it is written. */
  markup: string;
  /** False for a file that is only named, which may as well be one of the repository. */
  explicit: boolean;
}

export interface IndexEntry extends Line {
  links: IndexLink[];
}

const LINK =
  /\[[^\]]*\]\(<?([^\n<>]+?\.md)(?:#[^)>]*)?>?(?: +"[^"]*")?\)|\[\[([^\]|#]+)[^\]]*\]\]|`?(?<![^\s`*(])([\p{L}\p{M}\p{N}_./-]+\.md)\b`?/giu;

function unescaped(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

function linksIn(text: string): IndexLink[] {
  return [...text.matchAll(LINK)].flatMap(([markup, inline, wiki, named]) => {
    const target = inline ?? named ?? `${wiki?.replace(/\.md$/, '')}.md`;
    if (/^\w+:\/\//.test(target)) return [];
    return { target: normalize(unescaped(target)).normalize('NFC'), markup, explicit: inline !== undefined };
  });
}

export const indexEntries = (text: string): IndexEntry[] =>
  contentLines(text).map((line) => ({ ...line, links: line.code === null ? linksIn(line.text) : [] }));

/** Whether a link leads to the note of this name. Indexes also spell it `memory/NAME`, or in full. */
export const leadsTo = (target: string, name: string): boolean =>
  target === name || `/${target}`.endsWith(`memory/${name}`);

export const entriesFor = (entries: readonly IndexEntry[], name: string): IndexEntry[] =>
  entries.filter(({ links }) => links.some(({ target }) => leadsTo(target, name)));

/** The note that a line stands for: its only link, else the only note that it names. Null for a line of several notes. */
export function subjectOf({ links }: IndexEntry): string | null {
  const linked = new Set(links.filter(({ markup }) => markup.startsWith('[')).map(({ target }) => target));
  const named = new Set(links.map(({ target }) => target).filter((target) => !/^[A-Z]+\.md$/.test(target)));
  const [subject = null, ...others] = linked.size > 0 ? linked : named;
  return others.length === 0 ? subject : null;
}

/** What loads at start-up, and what is cut off. */
export function splitIndex(text: string): { loaded: string; cut: Line[] } {
  const lines = contentLines(text);

  let bytes = -1;
  const over = lines.findIndex((line, position) => {
    bytes += utf8ToBytes(line.text.normalize('NFC')).length + 1;
    return position >= MAX_INDEX_LINES || bytes > MAX_INDEX_BYTES;
  });
  const kept = over < 0 ? lines.length : over;
  return { loaded: joinLines(lines.slice(0, kept)), cut: lines.slice(kept) };
}

/** A recorded load of the index, parted from the warning that Claude Code appends when it cuts one. */
export function recordedIndex(content: string): { loaded: string; warning: string | null } {
  const match = /\n+> WARNING: (\S*MEMORY\.md [^\n]+)\s*$/.exec(content);
  return { loaded: content.slice(0, match?.index), warning: match?.[1] ?? null };
}
