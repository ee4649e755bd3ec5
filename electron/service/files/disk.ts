/** What this machine knows of a file, beyond the log. */

import { existsSync } from 'node:fs';
import type { ServiceContext } from '#electron/service/types.ts';
import type { DiskRead } from '#electron/workspace/workspace.ts';
import type { Session } from '#shared/context/types.ts';
import { savedText } from '#shared/files/file-text.ts';
import { filesOf } from '#shared/files/session-files.ts';
import type { Sighting } from '#shared/files/steps.ts';
import type { TrackedFile } from '#shared/files/versions.ts';
import { settlingCommits } from './commits.ts';

export const TODAY = 'today';

export interface FileOnDisk {
  file: TrackedFile;
  disk: DiskRead;
  /** Whether the project's folder is missing too, so that the file's absence says nothing of the file. */
  projectMissing: boolean;
}

/** A file has been as it is since it was saved, unless the log saw it after that: times can be set back. */
function datedAt(file: TrackedFile, modified: number | null, seen: number): number {
  const logged = file.versions.some(({ time }) => time !== null && time >= (modified ?? 0) && time <= seen);
  return modified === null || logged ? seen : Math.min(modified, seen);
}

function observed({ observations }: ServiceContext, file: TrackedFile, path: string): Sighting[] {
  // The latest is today's.
  return observations
    .of(path)
    .slice(0, -1)
    .flatMap((observation): Sighting | [] => {
      const { id, hash, modified, firstSeen } = observation;
      const text = hash === null ? null : observations.text(observation);
      if (hash !== null && text === null) return [];
      const [time, content] = [
        datedAt(file, modified, firstSeen),
        text === null ? 'absent' : savedText(path, text),
      ] as const;
      return { type: 'sighting', id: `observation:${id}`, origin: 'observation', time, content, event: null };
    });
}

/** Follows a file with today's disk and earlier observations, and notes today's state for later. */
export function readFile(context: ServiceContext, session: Session, key: string): FileOnDisk & { outside: Sighting[] } {
  const workspace = context.workspace(context.sessions.summary(session.id));
  const files = filesOf(session);
  const logged = files.track(key);
  const disk = workspace.read(key);
  const project = session.cwd === null ? null : workspace.locate(session.cwd);
  const projectMissing = disk.state === 'missing' && project !== null && !existsSync(project);
  if ((disk.state !== 'text' && disk.state !== 'missing') || projectMissing)
    return { file: logged, disk, projectMissing, outside: [] };

  const present = disk.state === 'text' ? disk : null;
  if (files.events.has(key))
    context.observations.record(disk.path, present?.bytes ?? null, present?.modified ?? null, session.id);
  // The log can come from a machine whose clock is ahead.
  const now = Math.max(Date.now(), (logged.versions.at(-1)?.point[0] ?? 0) + 1);
  const time = datedAt(logged, present?.modified ?? null, now);
  const today: Sighting = {
    type: 'sighting',
    id: TODAY,
    origin: 'today',
    time,
    content: present ? savedText(key, present.text) : 'absent',
    event: null,
  };
  const outside = [...observed(context, logged, disk.path).filter((earlier) => earlier.time < time), today];
  return { file: files.track(key, outside), disk, projectMissing, outside };
}

/** The same, with the commits that narrow down when it changed. */
export async function followFile(context: ServiceContext, session: Session, key: string): Promise<TrackedFile> {
  const { file, disk, outside } = readFile(context, session, key);
  const commits = disk.state === 'unmapped' ? [] : await settlingCommits(disk.path, file.changes);
  return commits.length > 0 ? filesOf(session).track(key, [...outside, ...commits]) : file;
}
