import { commandsIn, managersNamed } from './claims.ts';
import { clausesOf, noteLines } from './clauses.ts';
import { type ManagerCall, managerCall, withManager } from './managers.ts';
import { contentLines, frontmatterLength, joinLines, type Line, significantLines } from './markdown.ts';
import { entriesFor, type IndexEntry, indexEntries, leadsTo } from './memory-index.ts';
import type { Citation, Problem, RegressionQuery } from './types.ts';

/** New text for lines of a file, by number; null takes a line out. */
export type LineEdits = Map<number, string | null>;

const BULLET = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?/;

const oneLine = (text: string): string => significantLines(text).join(' ');

/** What is new in a rewording, in one sentence, for the index and the description. */
export function headline(replacement: string, oldText: string): string {
  const known = new Set(significantLines(oldText));
  const lines = significantLines(replacement);
  const fresh = lines.find((line) => !known.has(line)) ?? lines[0] ?? '';
  return /^.*?(?:[.!?](?=\s|$)|[。！？]|$)/.exec(fresh.replace(BULLET, ''))?.[0] ?? '';
}

function editEntry({ text, links }: IndexEntry, name: string, replacement: string | undefined): string | null {
  const own = links.filter(({ target }) => leadsTo(target, name));
  const markup = own[0]?.markup ?? name;
  // A title can itself be the stale claim.
  const link = managersNamed(markup.split('](')[0] ?? '').length > 0 ? `[${name}](${encodeURI(name)})` : markup;
  if (own.length < links.length) {
    // The line also serves other notes, so only the link goes.
    return replacement ? text : own.reduce((line, { markup }) => line.replace(markup, ''), text).trimEnd();
  }
  return replacement ? `${BULLET.exec(text)?.[0]}${link} — ${replacement}` : null;
}

/** How the index changes when a note is taken out, or reworded under a new headline. */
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
    edits.set(described + 1, `${indent}description: ${JSON.stringify(headline(replacement, text))}`);
    for (let at = described + 1; lines[at]?.startsWith(`${indent} `); at++) edits.set(at + 1, null);
  }
  return edits.set(Math.max(kept, 1), kept > 0 ? `---\n\n${replacement}` : replacement);
}

const callsIn = (text: string): ManagerCall[] =>
  clausesOf(noteLines(text))
    .filter(({ stance }) => stance === 'for')
    .flatMap((clause) => commandsIn(clause).flatMap((command) => managerCall(command) ?? []));

const CAUTION = 'If the repository still bears this out:';

/** Puts a condition before each stale line, or before the block of code that holds it. */
function withCaution(lines: readonly Line[], faulty: readonly Line[]): string {
  if (faulty.length === 0 || lines.length === 1) return `${CAUTION} ${joinLines(lines).replace(BULLET, '')}`;
  const opening = (line: Line): Line | undefined =>
    lines.findLast(({ code, number }) => code === 'fence' && number < line.number);
  const fences = new Set(faulty.filter(({ code }) => code !== null).map(opening));
  const reworded = lines.map((line) => {
    if (fences.has(line)) return `${CAUTION}\n${line.text}`;
    return line.code === null && faulty.includes(line) ? line.text.replace(BULLET, `$&${CAUTION} `) : line.text;
  });
  return reworded.join('\n');
}

/** The note's text with its stale lines made conditional, so that it stays true when the repository changes again. */
export function conditionalWording(text: string, problems: readonly Problem[]): string {
  const lines = contentLines(text);
  const citedBy = (some: readonly Problem[]): Line[] =>
    lines.filter(
      (line) =>
        line.text.trim() && some.some(({ says }) => says.some((said) => said.text.startsWith(line.text.trim()))),
    );
  const aboutManagers = problems.filter(({ managers }) => managers);
  if (aboutManagers.length === 0) return withCaution(lines, citedBy(problems));
  const dropped = citedBy(aboutManagers);
  const kept = joinLines(lines.filter((line) => !dropped.includes(line)))
    .replace(/^```\w*\n```$/gm, '')
    .replace(/\n{3,}/g, '\n\n');
  return `Check the lockfile first, and use the package manager that it belongs to.\n\n${kept.trim()}`.trim();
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
