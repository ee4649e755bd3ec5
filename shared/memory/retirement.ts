import { commandsIn, managersNamed } from './claims.ts';
import { clausesOf, descriptionLine, noteLines } from './clauses.ts';
import { type ManagerCall, managerCall, withManager } from './managers.ts';
import { BULLET, frontmatterLength, significantLines } from './markdown.ts';
import { entriesFor, type IndexEntry, indexEntries, leadsTo, subjectOf } from './memory-index.ts';
import type { Citation, Problem, RegressionQuery } from './types.ts';

/** New text for lines of a file, by number; null takes a line out. */
export type LineEdits = Map<number, string | null>;

const oneLine = (text: string): string => significantLines(text).join(' ');

/** What is new in a rewording, in one sentence, for the index and the description. */
export function headline(replacement: string, oldText: string): string {
  const known = new Set(significantLines(oldText));
  const lines = significantLines(replacement);
  const fresh = lines.find((line) => !known.has(line)) ?? lines[0] ?? '';
  return /^.*?(?:[.!?](?=\s|$)|[。！？]|$)/.exec(fresh.replace(BULLET, ''))?.[0] ?? '';
}

function editEntry(entry: IndexEntry, name: string, replacement: string | undefined): string | null {
  const { text, links } = entry;
  const own = links.filter(({ target }) => leadsTo(target, name));
  if (!leadsTo(subjectOf(entry) ?? '', name)) {
    // The line also serves other notes, so only the link goes.
    return replacement
      ? text
      : own.reduce((line, { markup }) => line.replace(` ${markup}`, '').replace(markup, ''), text);
  }
  const markup = own[0]?.markup ?? name;
  // A title can itself be the stale claim.
  const link = managersNamed(markup.split('](')[0] ?? '').length > 0 ? `[${name}](${encodeURI(name)})` : markup;
  return replacement ? `${BULLET.exec(text)?.[0]}${link} — ${replacement}` : null;
}

/** The indented lines that carry an entry on, up to one that links to a note of its own. */
function continuation(entries: readonly IndexEntry[], entry: IndexEntry): IndexEntry[] {
  const following = entries.slice(entries.indexOf(entry) + 1);
  const end = following.findIndex(
    (next) => next.text.search(/\S/) <= entry.text.search(/\S/) || next.links.length > 0 || next.code !== null,
  );
  return end < 0 ? following : following.slice(0, end);
}

/** How the index changes when a note is taken out, or reworded under a new headline. */
export function indexEdits(index: string, name: string, replacement: string | undefined): LineEdits {
  const entries = indexEntries(index);
  const edits: LineEdits = new Map();
  for (const entry of entriesFor(entries, name)) {
    edits.set(entry.number, editEntry(entry, name, replacement));
    if (leadsTo(subjectOf(entry) ?? '', name))
      for (const { number } of continuation(entries, entry)) edits.set(number, null);
  }
  return edits;
}

/** How it changes when one of its own statements is. */
export const statementEdits = (line: number, text: string, replacement: string | undefined): LineEdits =>
  new Map([[line, replacement ? `${BULLET.exec(text)?.[0]}${oneLine(replacement)}` : null]]);

/** A reworded note keeps its frontmatter, but for a description that repeats the stale claim. */
export function noteEdits(text: string, replacement: string, faulty: readonly Citation[]): LineEdits {
  const lines = text.replace(/\n$/, '').split('\n');
  const kept = frontmatterLength(text);
  const edits: LineEdits = new Map(lines.slice(kept).map((_, offset) => [kept + offset + 1, null]));
  const description = descriptionLine(text);
  if (description && faulty.some((citation) => citation.text === description.text)) {
    const described = description.number - 1;
    const indent = /^\s*/.exec(lines[described] ?? '')?.[0] ?? '';
    edits.set(described + 1, `${indent}description: ${JSON.stringify(headline(replacement, text))}`);
    for (let at = described + 1; lines[at]?.startsWith(`${indent} `); at++) edits.set(at + 1, null);
  }
  return edits.set(Math.max(kept, 1), kept > 0 ? `---\n\n${replacement}` : replacement);
}

const callsIn = (text: string): ManagerCall[] =>
  clausesOf(noteLines(text))
    .filter(({ stance }) => stance === 'for')
    .flatMap((clause) => commandsIn(clause).flatMap((command) => managerCall(command) ?? []));

/** The check that would show a retired text to be gone. `lines` are those that were taken out or reworded. */
export function regressionQuery(
  text: string,
  lines: readonly string[],
  problems: readonly Problem[],
  since: number | null,
): RegressionQuery {
  const managers = problems.find((problem) => problem.managers)?.managers;
  const calls = callsIn(text).filter(({ manager }) => manager === managers?.named);
  const call = calls.find(({ action }) => action !== 'install') ?? calls[0];
  const task = /\b(build|test|lint)/i.exec(text)?.[1]?.toLowerCase();
  const usual = managers && (task ? `${managers.actual} run ${task}` : `${managers.actual} install`);
  const faulty = problems.flatMap(({ says }) => says.map((citation) => citation.text));
  const phrases = (faulty.length > 0 ? faulty : lines).map((line) => line.replace(BULLET, '').trim());
  return {
    oldText: [...new Set(phrases.filter(Boolean))],
    expected: managers && call ? withManager(call, managers.actual) : (usual ?? ''),
    since,
  };
}
