import type { Observation } from '#electron/archive/types.ts';
import { decodeText } from '#electron/workspace/read-file.ts';
import { fingerprint, type TouchFacts } from '#shared/memory/facts.ts';
import { touchesOf } from '#shared/memory/touches.ts';
import { TODAY } from '#shared/memory/types.ts';
import { recordedSightings, type Sighting, type Version, versionsOf } from '#shared/memory/versions.ts';
import type { NoteRef, Repository } from './repository.ts';
import { savedRetirements } from './retirements.ts';

type Readable = Sighting & { text(): string | null };

const seen = (path: string, text: string | null): Pick<Readable, 'state' | 'text'> => ({
  state: text === null ? 'absent' : fingerprint(path, text),
  text: () => text,
});

function observationsOf({ context }: Repository, { folder, name, current }: NoteRef): Observation[] {
  const file = current?.file ?? folder.tree.locate(name);
  return file === null ? [] : context.observations.of(file);
}

/** When a file took the state observed: its modification time, where that is believable. */
const changedAt = ({ modified, firstSeen }: Observation, previous: Observation | undefined): number =>
  modified !== null && modified <= firstSeen && modified > (previous?.firstSeen ?? 0) ? modified : firstSeen;

function observed(repository: Repository, note: NoteRef): Readable[] {
  return observationsOf(repository, note).map((observation, at, all) => ({
    id: `observed ${observation.id}`,
    via: 'disk',
    from: changedAt(observation, all[at - 1]),
    to: observation.lastSeen,
    ...seen(note.path, repository.context.observations.text(observation)),
  }));
}

function retired(repository: Repository, { path }: NoteRef): Readable[] {
  return savedRetirements(repository).flatMap(({ id, time, undone, files }) => {
    const file = files.find((candidate) => candidate.path === path);
    if (!file) return [];
    const at = (label: string, via: Sighting['via'], from: number, saved: string | null): Readable => ({
      id: `${label} ${id}`,
      via,
      from,
      to: from,
      ...seen(path, saved && decodeText(Buffer.from(saved, 'base64'))),
    });
    return [
      at('kept', 'disk', time - 1, file.before),
      at('retired', 'retirement', time, file.after),
      ...(undone === null ? [] : [at('restored', 'retirement', undone, file.before)]),
    ];
  });
}

function recorded(repository: Repository, note: NoteRef): Readable[] {
  const textOf = (id: string, { at, path }: TouchFacts): string | null => {
    const touches = touchesOf(repository.context.sessions.open(at.session));
    const touch = touches.find((candidate) => candidate.event.id === at.event && candidate.path === path);
    return (id.startsWith('before') ? touch?.before : touch?.text) ?? null;
  };
  const touches = repository.touchesIn(note.folder).get(note.name) ?? [];
  return recordedSightings(touches).map((sighting) => ({
    ...sighting,
    text: () => (sighting.touch ? textOf(sighting.id, sighting.touch) : null),
  }));
}

function collect(repository: Repository, note: NoteRef): Readable[] {
  const earlier = [...recorded(repository, note), ...retired(repository, note), ...observed(repository, note)];
  if (!note.folder.tree.has('.')) return earlier;
  const now = earlier.reduce((latest, { from }) => Math.max(latest, from + 1), Date.now());
  return [...earlier, { id: TODAY, via: 'disk', from: now, to: now, ...seen(note.path, note.current?.text ?? null) }];
}

const collected = new WeakMap<Repository, Map<string, Readable[]>>();

function sightingsOf(repository: Repository, note: NoteRef): Readable[] {
  const byPath = collected.getOrInsertComputed(repository, () => new Map());
  return byPath.getOrInsertComputed(note.path, () => collect(repository, note));
}

/** Whether the archive dates any change of the note to this stretch of time. It reads no text. */
export const changedWithin = (repository: Repository, note: NoteRef, from: number, to: number): boolean =>
  observationsOf(repository, note)
    .map((observation, at, all) => changedAt(observation, all[at - 1]))
    .some((time) => time >= from && time <= to);

/** A note's versions, oldest first, from the logs, the archive and the disk. */
export const noteVersions = (repository: Repository, note: NoteRef): Version[] =>
  versionsOf(sightingsOf(repository, note));

export const versionText = (repository: Repository, note: NoteRef, id: string): string | null =>
  sightingsOf(repository, note)
    .find((sighting) => sighting.id === id)
    ?.text() ?? null;
