import type { Session } from '#shared/context/types.ts';
import { formatTime } from '#shared/format.ts';
import { isChangeReminder } from '#shared/transcript/file-notices.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { agrees } from './agreement.ts';
import { type FileText, isWhole } from './file-text.ts';
import { copyBefore, heldVersions } from './lookup.ts';
import { squeeze, usesOf } from './quotes.ts';
import type { TraceHit } from './results.ts';
import { filesOf } from './session-files.ts';
import {
  type Change,
  foundByCall,
  type HeldVersion,
  isBefore,
  isExact,
  isText,
  type TrackedFile,
  type Use,
} from './versions.ts';
import { boundsWording } from './wording.ts';

export type Standing = Pick<TraceHit, 'freshness' | 'reason' | 'misleads' | 'evidence' | 'version'>;

/** Whether the change had happened when the response that `reply` opens was asked for; null if it may have. */
function hadHappened(session: Session, change: Change, reply: HistoryEvent): boolean | null {
  const { after, by } = change;
  const point = filesOf(session).pointOf(reply);
  const foundByThisResponse = by.event?.call?.response === reply.response && foundByCall(change);
  if (isBefore(by.point, point) || foundByThisResponse) return true;
  return !isExact(change) && isBefore(after.point, point) ? null : false;
}

function changesUnder(file: TrackedFile, version: HeldVersion): Change[] {
  const { content, event, point } = version;
  return file.changes.filter(({ copy, by, shown }) => {
    if (copy.event.agent !== event.agent || isBefore(copy.point, point) || by.event === event) return false;
    return !(isText(content) && isText(shown?.content) && isWhole(shown.content) && agrees(content, shown.content));
  });
}

const squeezed = (text: FileText | null): string => squeeze(text?.runs.map((run) => run.text).join('\n') ?? '');

/** Whether `version` holds one of the pieces and the whole text `later` does not. */
function lacks(later: FileText, version: HeldVersion, pieces: readonly string[]): boolean {
  if (!isWhole(later)) return false;
  const [before, after] = [squeezed(version.copy), squeezed(later)];
  return pieces.some((piece) => before.includes(piece) && !after.includes(piece));
}

const reliesOn = ({ event, quote }: Use, reply: HistoryEvent, pieces: readonly string[]): boolean =>
  event.response === reply.response && pieces.some((piece) => squeeze(quote ?? piece).includes(piece));

/** How a copy in the context stood at a response. `matched` are the pieces of the traced text that it holds. */
export function copyStanding(
  session: Session,
  file: TrackedFile,
  event: HistoryEvent,
  reply: HistoryEvent,
  matched: readonly string[],
): Standing | null {
  const version = heldVersions(file).find((held) => held.event === (event.result ?? event));
  if (!version) return null;
  const changes = changesUnder(file, version);
  const past = changes.find((change) => hadHappened(session, change, reply));
  const misleads =
    changes.some((change) => usesOf(session, change).some((use) => reliesOn(use, reply, matched))) ||
    (isText(past?.shown?.content) && lacks(past.shown.content, version, matched));
  const standing = (freshness: Standing['freshness'], evidence: Standing['evidence'], reason: string): Standing => ({
    freshness,
    evidence,
    reason,
    misleads,
    version: version.id,
  });
  if (past)
    return standing(
      'outdated',
      past.by.event ? 'recorded' : 'inferred',
      `The file had changed on disk. ${boundsWording(past)}`,
    );

  const latest = copyBefore(file, reply, filesOf(session).pointOf(reply));
  if (latest?.copy && latest !== version && lacks(latest.copy, version, matched))
    return standing('outdated', 'recorded', `The model had itself replaced this text, by ${formatTime(latest.time)}.`);
  const pending = changes.find((change) => hadHappened(session, change, reply) === null);
  if (!pending) return standing('current', 'inferred', 'Nothing shows a change on disk before this request.');
  const ended = session.history.events.findLast((last) => last.sent)?.time ?? 0;
  return (pending.by.time ?? 0) > ended
    ? standing('current', 'unverified', 'The file has changed since, but nothing shows that it had by then.')
    : standing('possibly-outdated', 'unverified', `The file changed around this request. ${boundsWording(pending)}`);
}

/** For what is no copy in a lifeline. An instruction file is outdated once a later text of it has been sent. */
export function otherStanding(
  session: Session,
  event: HistoryEvent | null,
  path: string | undefined,
  reply: HistoryEvent,
): Standing {
  const files = filesOf(session);
  const later =
    event?.kind === 'instructions' &&
    files
      .between('reminder', files.pointOf(event), files.pointOf(reply))
      .find((reminder) => isChangeReminder(reminder) && reminder.path === path);
  if (later)
    return {
      freshness: 'outdated',
      evidence: 'recorded',
      reason: `A reminder at ${formatTime(later.time)} says that the file had changed.`,
      misleads: false,
      version: null,
    };
  return {
    freshness: 'current',
    evidence: 'inferred',
    reason: 'Nothing in the log replaces it.',
    misleads: false,
    version: null,
  };
}
