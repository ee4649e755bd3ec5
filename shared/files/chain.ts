/** The story of one change: it entered history, changed, was announced or not, was read again or not, and stayed. */

import type { Session } from '#shared/context/types.ts';
import { formatTime } from '#shared/format.ts';
import { recordsReminders } from '#shared/transcript/file-notices.ts';
import { causeOf } from './cause.ts';
import { isWhole } from './file-text.ts';
import { heldVersions } from './lookup.ts';
import { droppedAt, momentOf, momentOfEvent } from './moments.ts';
import type { ChainLink } from './results.ts';
import { type Change, isBefore, isText, isWritten, type TrackedFile, type Use } from './versions.ts';
import { boundsWording, USE_WORDING, versionLabel } from './wording.ts';

function entered(session: Session, { basis, copy }: Change): ChainLink {
  if (basis.origin === 'unrecorded') {
    const detail = 'Claude Code knew of one, such as from an @-mention, but the log does not show it.';
    return {
      step: 'entered',
      happened: true,
      title: 'A copy entered the history',
      detail,
      evidence: 'inferred',
      at: null,
    };
  }
  const edits = copy.origin === 'edit' && copy !== basis ? ' Its own later edits are applied to it.' : '';
  const title = basis.origin === 'write' ? 'The model wrote the file' : 'A copy entered the history';
  const detail = `${versionLabel(basis)}, at ${formatTime(basis.time)}.${edits}`;
  return { step: 'entered', happened: true, title, detail, evidence: 'recorded', at: momentOf(session, basis) };
}

function changed(session: Session, file: TrackedFile, change: Change): ChainLink {
  const { by, shown } = change;
  const title = shown?.content === 'absent' && shown === by ? 'The file was removed' : 'The file changed on disk';
  const unseen = shown ? '' : ' The new text is not in the log.';
  const detail = `${boundsWording(change)}${unseen} ${causeOf(session, file, change).wording}`;
  const evidence = by.event ? 'recorded' : 'inferred';
  return { step: 'changed', happened: true, title, detail, evidence, at: momentOf(session, by) };
}

export function reminded(session: Session, file: TrackedFile, change: Change): ChainLink {
  const { reminder, until, accepted, copy } = change;
  const link = { step: 'reminder', at: null, evidence: 'recorded' } as const;
  if (reminder) {
    const partly = isText(reminder.content) ? 'Its excerpt was cut short.' : 'It showed none of the new text.';
    const detail = until === reminder ? 'It showed the new lines around each change, not the whole file.' : partly;
    return { ...link, happened: true, title: 'A reminder was sent', detail, at: momentOf(session, reminder) };
  }
  const wrote = heldVersions(file).some(
    (held) => isWritten(held) && held.event.agent === copy.event.agent && !isBefore(copy.point, held.point),
  );
  const silence = wrote ? 'The log holds none.' : 'Claude Code sends none for a file that was only read.';
  if (recordsReminders(session.history, copy.event)) {
    return { ...link, happened: false, title: 'No reminder was sent', detail: silence };
  }
  const unrecorded = 'This version of Claude Code does not record reminders.';
  if (!wrote && !accepted) {
    return {
      ...link,
      happened: false,
      title: 'No reminder was sent',
      detail: `${silence} ${unrecorded}`,
      evidence: 'inferred',
    };
  }
  const hint = accepted
    ? 'It accepted a later edit, which suggests that it sent one.'
    : 'It usually sends one for a file that the model changed.';
  return {
    ...link,
    happened: null,
    title: 'A reminder may have been sent',
    detail: `${unrecorded} ${hint}`,
    evidence: 'unverified',
  };
}

function acted(session: Session, { type, event, quote, certain }: Use): ChainLink {
  const title = certain ? USE_WORDING[type] : `${USE_WORDING[type]}, perhaps after the change`;
  const evidence = certain ? (type === 'quoted' ? 'inferred' : 'recorded') : 'unverified';
  const detail = quote?.trim().split('\n')[0]?.slice(0, 200) ?? '';
  return { step: 'acted', happened: true, title, detail, evidence, at: momentOfEvent(session, event) };
}

function readAgain(session: Session, { reread }: Change): ChainLink {
  const link = { step: 'reread', evidence: 'recorded' } as const;
  if (!reread)
    return {
      ...link,
      happened: false,
      title: 'It was not read again',
      detail: 'No fresh copy follows in this conversation.',
      at: null,
    };
  const inPart = isText(reread.content) && !isWhole(reread.content);
  const title = reread.origin === 'write' ? 'The model overwrote it' : `It was read again${inPart ? ' in part' : ''}`;
  return {
    ...link,
    happened: true,
    title,
    detail: `${versionLabel(reread)}, at ${formatTime(reread.time)}.`,
    at: momentOf(session, reread),
  };
}

function stayed(session: Session, { basis, reread }: Change): ChainLink {
  const loss = droppedAt(session, basis);
  const request = loss ?? session.replay.requests.findLast(({ agent }) => agent === basis.event.agent);
  const [first] = request?.response.events ?? [];
  const link = {
    step: 'context',
    evidence: request?.log ? 'recorded' : 'inferred',
    at: first ? momentOfEvent(session, first) : null,
  } as const;
  if (loss) {
    const cause =
      loss.transition === 'compaction' ? 'A compaction' : loss.transition === 'rewind' ? 'A rewind' : 'Clearing';
    return {
      ...link,
      happened: false,
      title: 'The old copy left the context',
      detail: `${cause} removed it before request ${loss.index + 1}. Until then it was sent with every request.`,
    };
  }
  const detail = reread ? 'The last request carried it beside the new one.' : 'The last request still carried it.';
  return { ...link, happened: true, title: 'The old copy is still in the context', detail };
}

export function chainOf(session: Session, file: TrackedFile, change: Change, uses: readonly Use[]): ChainLink[] {
  return [
    entered(session, change),
    changed(session, file, change),
    reminded(session, file, change),
    ...uses.map((use) => acted(session, use)),
    readAgain(session, change),
    ...(change.basis.origin === 'unrecorded' ? [] : [stayed(session, change)]),
  ];
}
