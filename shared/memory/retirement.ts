import { commandsIn, managersNamed } from './claims.ts';
import { clausesOf, noteLines } from './clauses.ts';
import { familyOf, MANAGERS, type ManagerCall, managerCall, withManager } from './managers.ts';
import { contentLines, frontmatterLength, significantLines } from './markdown.ts';
import { entriesFor, type IndexEntry, indexEntries, leadsTo } from './memory-index.ts';
import type { Citation, Problem, RegressionQuery } from './types.ts';

/** New text for lines of a file, by number; null takes a line out. */
export type LineEdits = Map<number, string | null>;

const BULLET = /^\s*(?:[-*+]|\d+[.)])?\s*/;

const oneLine = (text: string): string => significantLines(text).join(' ');

const firstSentence = (text: string): string => /^.*?(?:[.!?](?=\s|$)|[。！？]|$)/.exec(oneLine(text))?.[0] ?? '';

function editEntry({ text, links }: IndexEntry, name: string, replacement: string | undefined): string | null {
  const own = links.filter(({ target }) => leadsTo(target, name));
  const markup = own[0]?.markup ?? name;
  // A title can itself be the stale claim.
  const link = managersNamed(markup.split('](')[0] ?? '').length > 0 ? `[${name}](${encodeURI(name)})` : markup;
  if (own.length < links.length) {
    // The line also serves other notes, so only the link goes.
    return replacement ? text : own.reduce((line, { markup }) => line.replace(markup, ''), text).trimEnd();
  }
  return replacement ? `${BULLET.exec(text)?.[0]}${link} — ${firstSentence(replacement)}` : null;
}

/** How the index changes when a note is taken out or reworded. */
export const indexEdits = (index: string, name: string, replacement: string | undefined): LineEdits =>
  new Map(entriesFor(indexEntries(index), name).map((entry) => [entry.number, editEntry(entry, name, replacement)]));

/** How it changes when one of its own statements is. */
export const statementEdits = (line: number, text: string, replacement: string | undefined): LineEdits =>
  new Map([[line, replacement ? `${BULLET.exec(text)?.[0]}${oneLine(replacement)}` : null]]);

/** A reworded note keeps its frontmatter, but for a description that repeats the stale claim. */
export function noteEdits(text: string, replacement: string, faulty: readonly Citation[]): LineEdits {
  const lines = text.replace(/\n$/, '').split('\n');
  const kept = frontmatterLength(text);
  const edits: LineEdits = new Map(lines.slice(kept).map((_, offset) => [kept + offset + 1, null]));
  const described = lines.slice(0, kept).findIndex((line) => /^\s*description:/.test(line));
  if (faulty.some((citation) => citation.text === lines[described]?.trim())) {
    const indent = /^\s*/.exec(lines[described] ?? '')?.[0] ?? '';
    edits.set(described + 1, `${indent}description: ${JSON.stringify(firstSentence(replacement))}`);
    for (let at = described + 1; lines[at]?.startsWith(`${indent} `); at++) edits.set(at + 1, null);
  }
  return edits.set(Math.max(kept, 1), kept > 0 ? `---\n\n${replacement}` : replacement);
}

const callsIn = (text: string): ManagerCall[] =>
  clausesOf(noteLines(text))
    .filter(({ stance }) => stance === 'for')
    .flatMap((clause) => commandsIn(clause).flatMap((command) => managerCall(command) ?? []));

/** A wording that stays true when the repository changes again. */
export function conditionalWording(text: string, problems: readonly Problem[]): string {
  const managers = problems.find((problem) => problem.managers)?.managers;
  if (!managers) {
    const said = oneLine(
      contentLines(text)
        .map((line) => line.text)
        .join('\n'),
    );
    return `Check that this still holds in the repository before relying on it. If it does: ${said.replace(BULLET, '')}`;
  }
  const lockfiles = Object.values(MANAGERS).flatMap(({ family, lockfiles: [lockfile] }) =>
    family === familyOf(managers.named) ? (lockfile ?? []) : [],
  );
  return `Check the lockfile first, and use the package manager that it belongs to. It is one of ${lockfiles.join(', ')}.`;
}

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
