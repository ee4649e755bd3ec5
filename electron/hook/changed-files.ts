import { statSync } from 'node:fs';
import type { Session } from '#shared/context/types.ts';
import { agrees } from '#shared/files/agreement.ts';
import { wholeText } from '#shared/files/file-text.ts';
import { filesOf } from '#shared/files/session-files.ts';
import type { HeldVersion, TrackedFile } from '#shared/files/versions.ts';
import { displayPath } from '#shared/transcript/paths.ts';
import type { HookCall } from './hook.ts';

const HEADING =
  'Afterimage: these files have changed on disk since you last saw them. Read them again before relying on them.';
const MAX_LISTED = 40;

const latestCopy = ({ versions }: TrackedFile): HeldVersion | undefined =>
  versions.findLast(
    (version): version is HeldVersion =>
      version.side === 'model' && version.event.agent === null && !version.event.abandoned,
  );

/** A copy that a compaction has dropped can no longer mislead. */
function isStillHeld(session: Session, { event }: HeldVersion): boolean {
  if (!session.history.events.slice(event.index).some(({ kind, agent }) => kind === 'summary' && agent === null))
    return true;
  const latest = session.replay.requests.findLast(({ agent }) => agent === null);
  return latest !== undefined && session.replay.carries(latest, event);
}

/** Whether an earlier prompt already brought this line, and the file has not changed again since. */
function wasTold({ history }: Session, held: HeldVersion, line: string, changed: number): boolean {
  return history.events
    .slice(held.event.index)
    .some(
      (event) =>
        event.kind === 'hook' && event.sent && (event.time ?? 0) >= changed && history.text(event).includes(line),
    );
}

/** The files whose latest copy in the main conversation is no longer what is on disk. */
export function changedFiles(call: HookCall, session: Session): string | null {
  const files = filesOf(session);
  const lines = files.trackAll([...files.events.keys()]).flatMap((file) => {
    const held = latestCopy(file);
    const disk = held?.copy ? call.workspace.read(file.key) : null;
    if (!held?.copy || !disk || (disk.state !== 'text' && disk.state !== 'missing')) return [];
    if (disk.state === 'text' && agrees(held.copy, wholeText(disk.text))) return [];
    const line = `- ${displayPath(file.key, call.cwd)} (${disk.state === 'text' ? 'changed' : 'deleted'})`;
    const changed = disk.state === 'text' ? statSync(disk.path).ctimeMs : 0;
    return isStillHeld(session, held) && !wasTold(session, held, line, changed) ? line : [];
  });
  if (lines.length === 0) return null;
  const more = lines.length > MAX_LISTED ? [`- and ${lines.length - MAX_LISTED} more`] : [];
  return [HEADING, ...lines.slice(0, MAX_LISTED), ...more].join('\n');
}
