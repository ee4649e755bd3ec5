import { setImmediate } from 'node:timers/promises';
import type { ServiceContext } from '#electron/service/types.ts';
import type { Session } from '#shared/context/types.ts';
import { rowOf } from '#shared/files/lifeline.ts';
import type { FileList, FileRow } from '#shared/files/results.ts';
import { filesOf } from '#shared/files/session-files.ts';
import { followFile } from './disk.ts';
import { savedBetween } from './unlogged.ts';

/** How many files of a list are also followed on disk and in git, which is slow. */
const MAX_FOLLOWED = 12;

const SLICE_MS = 12;

const fromLog = new WeakMap<Session, Promise<FileRow[]>>();

const urgency = ({ spans }: FileRow): number =>
  spans.some(({ uses }) => uses.length > 0) ? 2 : Math.min(spans.length, 1);

/** A long session takes a second or so, during which other calls must get through. */
async function loggedRows(session: Session): Promise<FileRow[]> {
  let since = performance.now();
  const breathe = async (): Promise<void> => {
    if (performance.now() - since < SLICE_MS) return;
    await setImmediate();
    since = performance.now();
  };
  const files = filesOf(session);
  const keys = [...files.events.keys()];
  for (const _ of files.preload(keys)) await breathe();
  const rows: FileRow[] = [];
  for (const key of keys) {
    rows.push(rowOf(session, files.track(key)));
    await breathe();
  }
  return rows.filter(({ versions }) => versions.length > 0);
}

export async function listFiles(context: ServiceContext, session: Session): Promise<FileList> {
  // Taken now, since the log may grow before the rows are done.
  const requests = session.replay.requests.length;
  const summary = context.sessions.summary(session.id);
  const workspace = context.workspace(summary);
  const { events } = filesOf(session);
  const logged = fromLog.getOrInsertComputed(session, () => loggedRows(session));
  const rows = await logged;
  const savedUnseen = ({ path }: FileRow): boolean =>
    savedBetween(
      context,
      workspace,
      path,
      events.get(path)?.at(-1)?.time ?? Number.POSITIVE_INFINITY,
      summary.ended ?? 0,
    );
  const followed = new Set(
    [...rows.filter((row) => urgency(row) === 2), ...rows.filter(savedUnseen)].slice(0, MAX_FOLLOWED),
  );
  const files = await Promise.all(
    rows.map(async (row) => (followed.has(row) ? rowOf(session, await followFile(context, session, row.path)) : row)),
  );
  return { requests, files: files.sort((a, b) => urgency(b) - urgency(a)) };
}
