import type { Session } from '#shared/context/types.ts';
import { displayPath } from '#shared/transcript/paths.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { UserError } from '#shared/user-error.ts';
import { filesOf } from './session-files.ts';
import { fileKey } from './steps.ts';
import { type HeldVersion, isBefore, type Point, type TrackedFile, type Version } from './versions.ts';

/** The key of the file that `path` names: as recorded, relative to the project, or by the last segments of one file. */
export function resolveFile(session: Session, path: string): string {
  const { events } = filesOf(session);
  if (events.has(path)) return path;
  const key = fileKey(path, session.cwd);
  const ending = `/${fileKey(path, null)}`;
  const matches = events.has(key) ? [] : [...events.keys()].filter((known) => known.endsWith(ending));
  if (matches.length > 1) {
    const names = matches.slice(0, 5).map((match) => displayPath(match, session.cwd));
    throw new UserError(`"${path}" could be any of ${matches.length} files, such as ${names.join(', ')}.`);
  }
  return matches[0] ?? key;
}

export const heldVersions = (file: TrackedFile): HeldVersion[] =>
  file.versions.filter((version) => version.side === 'model');

/** The last that the main conversation received, else any subagent, else a branch that was rewound. */
export function latestCopy(file: TrackedFile): HeldVersion | undefined {
  const held = heldVersions(file);
  const live = held.filter(({ event }) => !event.abandoned);
  return live.findLast(({ event }) => event.agent === null) ?? live.at(-1) ?? held.at(-1);
}

/** The last that the conversation of `event` had received before `point`. */
export const copyBefore = (file: TrackedFile, event: HistoryEvent, point: Point): HeldVersion | undefined =>
  heldVersions(file).findLast(
    (version) =>
      version.event.agent === event.agent &&
      (event.abandoned || !version.event.abandoned) &&
      isBefore(version.point, point),
  );

/** A partial read or an excerpt, together with what the model already had. */
export function withEarlierLines(version: HeldVersion): HeldVersion {
  const { content, copy, event } = version;
  if (copy === null || content === copy || version.origin === 'read') return version;
  return { ...version, id: `copy:${event.origin}`, content: copy, evidence: 'inferred', combined: true };
}

export function findVersion(file: TrackedFile, id: string): Version {
  const found =
    file.versions.find((version) => version.id === id) ??
    heldVersions(file)
      .map(withEarlierLines)
      .find((version) => version.id === id);
  if (!found) throw new UserError(`${file.key} has no version "${id}".`);
  return found;
}
