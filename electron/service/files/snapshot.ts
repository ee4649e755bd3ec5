import { dirname } from 'pathe';
import type { ServiceContext } from '#electron/service/types.ts';
import { MAX_FILE_BYTES } from '#electron/workspace/read-file.ts';
import type { DiskRead } from '#electron/workspace/workspace.ts';
import type { Session } from '#shared/context/types.ts';
import { agrees } from '#shared/files/agreement.ts';
import { compareVersions } from '#shared/files/comparison.ts';
import { latestCopy } from '#shared/files/lookup.ts';
import { droppedAt } from '#shared/files/moments.ts';
import type { Snapshot } from '#shared/files/results.ts';
import {
  type HeldVersion,
  isBefore,
  isText,
  isWritten,
  type TrackedFile,
  type Version,
} from '#shared/files/versions.ts';
import { recordsReminders } from '#shared/transcript/file-notices.ts';
import { pathBelow } from '#shared/transcript/paths.ts';
import { type FileOnDisk, readFile, TODAY } from './disk.ts';

const PROBLEMS: Record<Exclude<DiskRead['state'], 'text'>, string> = {
  missing: 'The file is no longer on disk.',
  binary: 'The file on disk is binary, so it is not compared.',
  'too-large': `The file on disk is over ${MAX_FILE_BYTES / 2 ** 20} MB, so it is not compared.`,
  'not-a-file': 'What is at that path now is no regular file, so it is not read.',
  unreadable: 'The file on disk cannot be read.',
  unmapped:
    'The path is from another machine or a network share, so it is not read until you say where the project is.',
};

function outcome(
  { disk, projectMissing }: FileOnDisk,
  compared: Pick<Snapshot, 'status' | 'message' | 'left'>,
): Pick<Snapshot, 'status' | 'message'> {
  if (!compared.left)
    return { status: 'unverified', message: 'The log holds no text of this file as the model had it at that point.' };
  if (projectMissing)
    return {
      status: 'missing',
      message: 'The project is not at its recorded place. It may have moved, or be on another machine.',
    };
  if (disk.state !== 'text')
    return { status: disk.state === 'missing' ? 'missing' : 'unverified', message: PROBLEMS[disk.state] };
  const message = compared.message
    .replace('The two are the same', "The model's copy matches the file on disk")
    .replace('The two differ', "The file on disk differs from the model's copy");
  return { status: compared.status, message };
}

/** What a reader should know before taking a difference for a fault. */
function caveat({ history }: Session, file: TrackedFile, copy: HeldVersion, today: Version | undefined): string {
  const latest = latestCopy(file);
  if (
    latest?.copy &&
    isBefore(copy.point, latest.point) &&
    isText(today?.content) &&
    agrees(latest.copy, today.content)
  ) {
    return 'Its latest copy, later in the session, does match.';
  }
  const mayKnowMore = isWritten(copy) && !recordsReminders(history, copy.event);
  return mayKnowMore ? 'A reminder that this version did not record may have shown it a change.' : '';
}

/** A copy that the model held, against the file as it is now. */
export function snapshot(
  context: ServiceContext,
  session: Session,
  key: string,
  choose: (file: TrackedFile) => HeldVersion | undefined,
): Snapshot {
  const read = readFile(context, session, key);
  const { file, disk, projectMissing } = read;
  const copy = choose(file);
  const today = file.versions.find(({ id }) => id === TODAY);
  const compared = compareVersions(session, file, copy, today);
  const { status, message } = outcome(read, compared);

  const loss = copy && droppedAt(session, copy);
  const remarks = [
    message,
    status === 'changed' && copy && caveat(session, file, copy, today),
    loss && compared.left && `This copy left the context before request ${loss.index + 1}.`,
  ];
  const project = session.cwd !== null && pathBelow(session.cwd, key) !== null ? session.cwd : dirname(key);
  return {
    ...compared,
    status,
    message: remarks.filter(Boolean).join(' '),
    localPath: disk.state === 'unmapped' ? null : disk.path,
    locate: projectMissing || disk.state === 'unmapped' ? project : null,
  };
}
