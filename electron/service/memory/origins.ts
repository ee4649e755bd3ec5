import type { SessionSummary } from '#shared/api/sessions.ts';
import { plainText } from '#shared/memory/markdown.ts';
import { entriesFor, indexEntries } from '#shared/memory/memory-index.ts';
import { lineFinder } from '#shared/memory/origins.ts';
import { touchesOf } from '#shared/memory/touches.ts';
import { INDEX_NAME, type NoteOrigin } from '#shared/memory/types.ts';
import type { Version } from '#shared/memory/versions.ts';
import { authorOf, exposureTo } from './history.ts';
import type { NoteRef, Repository } from './repository.ts';
import { noteVersions, versionText } from './sightings.ts';

const versionsBy = (repository: Repository, note: NoteRef, time: number): Version[] =>
  noteVersions(repository, note).filter(({ firstSeen }, at) => at === 0 || firstSeen <= time);

const textAt = (repository: Repository, note: NoteRef, time: number): string =>
  plainText(versionText(repository, note, versionsBy(repository, note, time).at(-1)?.id ?? '') ?? '');

/** The write that brought in a line; for a line of the index that stands for a note, the note's latest. */
function introducing(repository: Repository, note: NoteRef, quote: string, time: number): Version | undefined {
  const versions = versionsBy(repository, note, time);
  const lacking = versions.findLastIndex(
    ({ id }) => !plainText(versionText(repository, note, id) ?? '').includes(quote),
  );
  const run = versions.slice(lacking + 1);
  return run.find(({ write }) => write) ?? versions.findLast(({ write }) => write && note.name !== INDEX_NAME);
}

/** The notes that had reached a session by some request and that say a text, those that spell it out first. */
export async function noteOrigins(
  repository: Repository,
  summary: SessionSummary,
  requestId: string | undefined,
  text: string,
): Promise<NoteOrigin[]> {
  const session = repository.context.sessions.open(summary.id);
  const time =
    (requestId === undefined ? null : session.replay.request(requestId)?.time) ?? summary.ended ?? Date.now();
  const touches = touchesOf(session).filter(({ event }) => (event.time ?? 0) <= time);
  const findLine = lineFinder(text);
  const origins: (NoteOrigin & { exact: boolean })[] = [];
  for (const folder of repository.folders()) {
    const seen = (name: string): typeof touches =>
      touches.filter(({ path, action }) => action !== 'write' && folder.nameOf(path) === name);
    const textSeen = (name: string): string =>
      seen(name).findLast((touch) => touch.text !== null)?.text ??
      textAt(repository, repository.noteIn(folder, name), time);
    const entries = indexEntries(plainText(textSeen(INDEX_NAME)));
    for (const name of repository.names(folder)) {
      const isIndex = name === INDEX_NAME;
      const listing = (isIndex ? entries.filter(({ links }) => links.length === 0) : entriesFor(entries, name)).map(
        (entry) => entry.text,
      );
      const wasRead = !isIndex && seen(name).length > 0;
      const match = (wasRead ? findLine(plainText(textSeen(name))) : null) ?? findLine(listing.join('\n'));
      const note = repository.noteIn(folder, name);
      const exposure =
        match && exposureTo(repository, note)(summary).findLast(({ touch }) => (touch?.at.time ?? 0) <= time);
      if (!match || !exposure) continue;
      const author = await authorOf(repository, introducing(repository, note, match.quote, time)?.write ?? null);
      origins.push({ note: note.path, name, ...match, how: exposure.how, evidence: exposure.evidence, author });
    }
  }
  return origins.sort((a, b) => Number(b.exact) - Number(a.exact));
}
