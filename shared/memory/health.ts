import { dirname, join } from 'pathe';
import { type Clause, clausesOf, noteLines } from './clauses.ts';
import { contradictions, type Rule, rulesOf } from './contradictions.ts';
import type { Line } from './markdown.ts';
import {
  entriesFor,
  type IndexEntry,
  indexEntries,
  leadsTo,
  MAX_INDEX_LINES,
  splitIndex,
  subjectOf,
  TRUNCATION_ADVICE,
} from './memory-index.ts';
import { type Note, noteFields, type TextFile } from './note.ts';
import { isAboutElsewhere } from './scope.ts';
import { type Fault, workspaceFaults } from './stale-claims.ts';
import { describeSignals, toolchainAt } from './toolchain.ts';
import type { Checkout } from './tree.ts';
import { isInside } from './tree.ts';
import { type Citation, INDEX_NAME, type Problem } from './types.ts';

/** A note's own clauses and those of its index lines. A statement that stands in the index alone is a unit too. */
interface Unit {
  note: Note;
  parts: { path: string; clause: Clause }[];
}

const cite = (path: string, { number, text }: Line): Citation => ({ path, line: number, text: text.trim() });

const distinct = (citations: Citation[]): Citation[] => [
  ...new Map(citations.map((citation) => [`${citation.path}:${citation.line}`, citation])).values(),
];

function unitsOf(notes: readonly Note[]): Unit[] {
  const index = notes.find(({ name }) => name === INDEX_NAME);
  const topics = notes.filter((note) => note !== index);
  const units: Unit[] = topics.map((note) => ({
    note,
    parts: clausesOf(noteLines(note.text)).map((clause) => ({ path: note.path, clause })),
  }));
  if (!index) return units;
  const entries = indexEntries(index.text);
  const subjects = new Map(entries.map((entry) => [entry.number, subjectOf(entry)]));
  for (const [number, clauses] of Map.groupBy(clausesOf(entries), ({ line }) => line.number)) {
    const parts = clauses.map((clause) => ({ path: index.path, clause }));
    const subject = subjects.get(number);
    const owner = subject && units.find(({ note }) => leadsTo(subject, note.name));
    if (owner) owner.parts.push(...parts);
    else units.push({ note: index, parts });
  }
  return units;
}

function unitProblems({ note, parts }: Unit, checkout: Checkout, rules: readonly Rule[]): Problem[] {
  // The index loads without the note, so each must be right by itself.
  const faults = [...Map.groupBy(parts, ({ path }) => path)].flatMap(([path, own]) => {
    const clauses = own.map(({ clause }) => clause);
    return clauses.flatMap((clause) => {
      const found = [...workspaceFaults(checkout, clause, clauses), ...contradictions(rules, clause, clauses)];
      if (found.length === 0 || isAboutElsewhere(checkout, clause)) return [];
      return found.map((fault): Fault & { says: Citation } => ({ ...fault, says: cite(path, clause.line) }));
    });
  });
  return [...Map.groupBy(faults, ({ subject }) => subject)].flatMap(([subject, group]) => {
    const main = group.find(({ severity }) => severity === 'warning') ?? group[0];
    if (!main) return [];
    const inIndex = note.name === INDEX_NAME;
    return {
      id: `stale-memory:${note.path}:${subject}${inIndex ? `:${main.says.text}` : ''}`,
      kind: 'stale-memory',
      severity: main.severity,
      note: note.path,
      title: `The memory ${inIndex ? `index (line ${main.says.line})` : note.name} ${main.predicate}.`,
      advice: 'Retire it, or reword it so that it holds: new sessions load it until then.',
      says: distinct(group.map(({ says }) => says)),
      against: distinct(group.flatMap(({ against }) => against)),
      managers: main.managers,
      script: main.script,
    };
  });
}

/** Notes that rely on something the checkout no longer has, or that contradict its instruction files. */
export function staleNotes(notes: readonly Note[], checkout: Checkout, instructions: readonly TextFile[]): Problem[] {
  const rules = rulesOf(instructions);
  return unitsOf(notes).flatMap((unit) => unitProblems(unit, checkout, rules));
}

type Flaw = Pick<Problem, 'kind' | 'severity' | 'title' | 'advice'> & Partial<Pick<Problem, 'says' | 'against'>>;

const flaw = (note: Note, key: string, fields: Flaw): Problem => ({
  id: `${fields.kind}:${note.path}${key}`,
  note: note.path,
  says: [],
  against: [],
  ...fields,
});

function truncation(index: Note): Problem[] {
  const { loaded, cut } = splitIndex(index.text);
  if (cut.length === 0) return [];
  const limit = loaded.split('\n').length >= MAX_INDEX_LINES ? `${MAX_INDEX_LINES} lines` : '25 KB';
  const lost = cut.length === 1 ? 'its last line never loads' : `its last ${cut.length} lines never load`;
  return [
    flaw(index, '', {
      kind: 'memory-truncated',
      severity: 'warning',
      title: `${INDEX_NAME} is over ${limit}, so ${lost}.`,
      advice: TRUNCATION_ADVICE,
      says: cut.filter(({ text }) => text.trim()).map((line) => cite(index.path, line)),
    }),
  ];
}

function deadLinks(index: Note, entries: IndexEntry[], exists: (target: string) => boolean): Problem[] {
  return entries.flatMap((entry) =>
    entry.links
      .filter(({ target, explicit }) => explicit && isInside(target) && !exists(target))
      .map(({ target }) =>
        flaw(index, `:${target}`, {
          kind: 'dead-link',
          severity: 'warning',
          title: `${INDEX_NAME} links to ${target}, which does not exist.`,
          advice: 'Take the line out, or bring the note back.',
          says: [cite(index.path, entry)],
          against: [{ path: join(dirname(index.path), target), line: null, text: 'does not exist' }],
        }),
      ),
  );
}

function topicFlaws(note: Note, entries: IndexEntry[]): Problem[] {
  const unlisted = flaw(note, '', {
    kind: 'not-indexed',
    severity: 'warning',
    title: `${note.name} is missing from ${INDEX_NAME}, so no session is told of it.`,
    advice: `Add a line that links to it to ${INDEX_NAME}, or retire it.`,
  });
  const undescribed = flaw(note, '', {
    kind: 'no-description',
    severity: 'note',
    title: `${note.name} has no description.`,
    advice: 'Add `description:` to its frontmatter, so that it can be told from other notes without being read.',
  });
  return [
    ...(entriesFor(entries, note.name).length === 0 ? [unlisted] : []),
    ...(noteFields(note.text).description === null ? [undescribed] : []),
  ];
}

/** What is wrong with the shape of one memory folder. An index may also link to files of the repository. */
export function folderProblems(notes: readonly Note[], inRepository: (path: string) => boolean): Problem[] {
  const index = notes.find(({ name }) => name === INDEX_NAME);
  const entries = indexEntries(index?.text ?? '');
  const exists = (target: string): boolean => notes.some(({ name }) => leadsTo(target, name)) || inRepository(target);
  return [
    ...(index ? [...truncation(index), ...deadLinks(index, entries, exists)] : []),
    ...notes.filter((note) => note !== index).flatMap((note) => topicFlaws(note, entries)),
  ];
}

export function toolchainConflicts(checkout: Checkout): Problem[] {
  return (['node', 'python'] as const).flatMap((family) => {
    const { conflict, signals } = toolchainAt(checkout, '.', family);
    if (!conflict) return [];
    return {
      id: `toolchain-conflict:${family}:${signals.map(({ manager }) => manager).join()}`,
      kind: 'toolchain-conflict',
      severity: 'warning',
      note: null,
      title: `The repository names more than one package manager: ${describeSignals(checkout, signals)}.`,
      advice: 'Make the declaration, the lockfile and CI agree.',
      says: [],
      against: signals.flatMap(({ citations }) => citations),
    };
  });
}
