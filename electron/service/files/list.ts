import type { ServiceContext } from '#electron/service/types.ts';
import type { Session } from '#shared/context/types.ts';
import { rowOf } from '#shared/files/lifeline.ts';
import { heldVersions } from '#shared/files/lookup.ts';
import type { FileList, FileRow } from '#shared/files/results.ts';
import { filesOf } from '#shared/files/session-files.ts';
import { followFile } from './disk.ts';
import { savedBetween } from './unlogged.ts';

/** How many files of a list are also followed on disk and in git, which is slow. */
const MAX_FOLLOWED = 12;

const fromLog = new WeakMap<Session, FileRow[]>();

const urgency = ({ spans }: FileRow): number =>
  spans.some(({ uses }) => uses.length > 0) ? 2 : Math.min(spans.length, 1);

function loggedRows(session: Session): FileRow[] {
  const files = filesOf(session);
  const rows =
    fromLog.get(session) ??
    files
      .trackAll([...files.events.keys()])
      .filter((file) => heldVersions(file).length > 0)
      .map((file) => rowOf(session, file));
  fromLog.set(session, rows);
  return rows;
}

export async function listFiles(context: ServiceContext, session: Session): Promise<FileList> {
  const summary = context.sessions.summary(session.id);
  const workspace = context.workspace(summary);
  const { events } = filesOf(session);
  const rows = loggedRows(session);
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
  return { requests: session.replay.requests.length, files: files.sort((a, b) => urgency(b) - urgency(a)) };
}
