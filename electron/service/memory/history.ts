import type { SessionSummary } from '#shared/api/sessions.ts';
import type { TouchFacts } from '#shared/memory/facts.ts';
import { entriesFor, indexEntries } from '#shared/memory/memory-index.ts';
import { noteFields } from '#shared/memory/note.ts';
import { matchingLine } from '#shared/memory/origins.ts';
import { touchesOf } from '#shared/memory/touches.ts';
import {
  type Authorship,
  type Citation,
  INDEX_NAME,
  type NoteHistory,
  type NoteOrigin,
  type NoteUse,
  type NoteVersion,
  type UnrecordedChange,
} from '#shared/memory/types.ts';
import { type Exposure, exposures } from '#shared/memory/uses.ts';
import type { Version } from '#shared/memory/versions.ts';
import { commitAt } from './commits.ts';
import type { NoteRef, Repository } from './repository.ts';
import { noteVersions, versionText } from './sightings.ts';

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

async function authorOf(repository: Repository, write: TouchFacts | null): Promise<Authorship | null> {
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

/** The version that brought in a line: the first of the unbroken run of versions that have it. */
function introducing(
  repository: Repository,
  note: NoteRef,
  versions: readonly Version[],
  quote: string,
): Version | undefined {
  const lacking = versions.findLastIndex(
    ({ id }) => !versionText(repository, note, id)?.normalize('NFC').includes(quote),
  );
  return (
    versions.slice(lacking + 1).find(({ write }) => write) ??
    versions.findLast(({ write }) => write && note.name !== INDEX_NAME)
  );
}

export async function noteOrigins(
  repository: Repository,
  summary: SessionSummary,
  requestId: string | undefined,
  text: string,
): Promise<NoteOrigin[]> {
  const session = repository.context.sessions.open(summary.id);
  const time =
    (requestId === undefined ? null : session.replay.request(requestId)?.time) ?? summary.ended ?? Date.now();
  const index = touchesOf(session).findLast(
    ({ action, event }) => action === 'load' && (event.time ?? 0) <= time,
  )?.text;
  const origins: (NoteOrigin & { exact: boolean })[] = [];
  for (const note of repository
    .folders()
    .flatMap((folder) => repository.names(folder).map((name) => repository.noteIn(folder, name)))) {
    const all = noteVersions(repository, note);
    const exposure = exposureTo(repository, note, all)(summary).findLast(({ touch }) => (touch?.at.time ?? 0) <= time);
    const versions = all.filter(({ firstSeen }, at) => at === 0 || firstSeen <= time);
    const body = exposure && versionText(repository, note, versions.at(-1)?.id ?? '');
    if (!exposure || typeof body !== 'string') continue;
    const entries = indexEntries(index ?? repository.noteIn(note.folder, INDEX_NAME).current?.text ?? '');
    const own =
      note.name === INDEX_NAME
        ? indexEntries(index ?? body).filter(({ links }) => links.length === 0)
        : entriesFor(entries, note.name);
    const listing = own.map((entry) => entry.text).join('\n');
    // Only what reached the session can have told it anything.
    const seen =
      exposure.how === 'read' && note.name !== INDEX_NAME
        ? (matchingLine(body, text) ?? matchingLine(listing, text))
        : matchingLine(listing, text);
    if (!seen) continue;
    const author = await authorOf(repository, introducing(repository, note, versions, seen.quote)?.write ?? null);
    origins.push({ note: note.path, name: note.name, ...seen, how: exposure.how, evidence: exposure.evidence, author });
  }
  return origins.sort((a, b) => Number(b.exact) - Number(a.exact));
}

/** Claude Code extracts memories in the background, which can end a little after the session's last record. */
const EXTRACTION_LAG_MS = 2 * 60_000;

export function unrecordedChanges(repository: Repository, { started, ended }: SessionSummary): UnrecordedChange[] {
  if (started === null || ended === null) return [];
  return repository.folders().flatMap((folder) =>
    repository.names(folder).flatMap((name) => {
      const note = repository.noteIn(folder, name);
      return noteVersions(repository, note).flatMap(
        ({ via, firstSeen: time, content }, at, all): UnrecordedChange[] => {
          if (via !== 'disk' || time < started || time > ended + EXTRACTION_LAG_MS) return [];
          const existed = at > 0 && all[at - 1]?.content !== 'deleted';
          return [
            { path: note.path, change: content === 'deleted' ? 'deleted' : existed ? 'changed' : 'created', time },
          ];
        },
      );
    }),
  );
}
