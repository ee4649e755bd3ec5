import type { SessionSummary } from '#shared/api/sessions.ts';
import type { TouchFacts } from '#shared/memory/facts.ts';
import { entriesFor, indexEntries } from '#shared/memory/memory-index.ts';
import { noteFields } from '#shared/memory/note.ts';

import {
  type Authorship,
  type Citation,
  INDEX_NAME,
  type NoteHistory,
  type NoteUse,
  type NoteVersion,
  type UnrecordedChange,
} from '#shared/memory/types.ts';
import { type Exposure, exposures } from '#shared/memory/uses.ts';
import type { Version } from '#shared/memory/versions.ts';
import { commitAt } from './commits.ts';
import type { NoteRef, Repository } from './repository.ts';
import { changedWithin, noteVersions } from './sightings.ts';

function indexLines(repository: Repository, { folder, name }: NoteRef): Citation[] {
  const index = repository.noteIn(folder, INDEX_NAME);
  return entriesFor(indexEntries(index.current?.text ?? ''), name).map(({ number, text }) => ({
    path: index.path,
    line: number,
    text,
  }));
}

/** Tells how a note reached any session of the repository. */
export function exposureTo(
  repository: Repository,
  note: NoteRef,
  versions: readonly Version[] = noteVersions(repository, note),
): (session: SessionSummary) => Exposure[] {
  const listed =
    note.folder.kind !== 'project' &&
    (note.name === INDEX_NAME || !note.current || indexLines(repository, note).length > 0);
  const identity = {
    name: note.name,
    nameOf: (recorded: string) => note.folder.nameOf(recorded),
    listedAt(time: number): boolean {
      const then = versions.findLast(({ firstSeen }) => firstSeen <= time);
      return listed && then !== undefined && then.content !== 'deleted';
    },
  };
  return (session) => {
    const facts = repository.facts.get(session.id);
    return facts ? exposures(identity, facts, session) : [];
  };
}

export async function authorOf(repository: Repository, write: TouchFacts | null): Promise<Authorship | null> {
  const summary = repository.sessions.find(({ id }) => id === write?.at.session);
  if (!write?.cause || !summary) return null;
  const commit = await commitAt(repository, summary, write.cause.branch, write.at.time);
  return { ...write.at, ...write.cause, ...commit, title: summary.title };
}

export async function noteHistory(repository: Repository, note: NoteRef): Promise<NoteHistory> {
  const found = noteVersions(repository, note);
  const exposed = exposureTo(repository, note, found);
  const versions: NoteVersion[] = [];
  for (const { write, ...version } of found) {
    const current = note.current !== undefined && version.number === found.length;
    versions.push({ ...version, current, author: await authorOf(repository, write) });
  }
  const uses = repository.sessions.flatMap((session) =>
    exposed(session).map(
      ({ touch, ...exposure }): NoteUse => ({
        ...exposure,
        session: session.id,
        title: session.title,
        time: touch?.at.time ?? session.started,
        at: touch?.at ?? null,
        next: touch?.next ?? repository.facts.get(session.id)?.opening ?? [],
      }),
    ),
  );
  const { originSession } = noteFields(note.current?.text ?? '');
  return { path: note.path, name: note.name, indexLines: indexLines(repository, note), originSession, versions, uses };
}

/** Claude Code extracts memories in the background, which can end a little after the session's last record. */
const EXTRACTION_LAG_MS = 2 * 60_000;

export function unrecordedChanges(repository: Repository, { started, ended }: SessionSummary): UnrecordedChange[] {
  if (started === null || ended === null) return [];
  const until = ended + EXTRACTION_LAG_MS;
  return repository
    .allNotes()
    .filter((note) => changedWithin(repository, note, started, until))
    .flatMap((note) =>
      noteVersions(repository, note).flatMap(({ via, firstSeen: time, content }, at, all): UnrecordedChange[] => {
        if (via !== 'disk' || time < started || time > until) return [];
        const existed = at > 0 && all[at - 1]?.content !== 'deleted';
        return [{ path: note.path, change: content === 'deleted' ? 'deleted' : existed ? 'changed' : 'created', time }];
      }),
    );
}
