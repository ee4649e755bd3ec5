import type { Session } from '#shared/context/types.ts';
import { mayObject } from '#shared/transcript/edit-result.ts';
import { isChangeReminder } from '#shared/transcript/file-notices.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { filesOf } from './session-files.ts';

/**
 * The files that can have been used while out of date. Following a file means parsing every read of it, and most need
 * not be: either an edit's result objects, or a reply shows code where some sign of a change can bear on it.
 */
export function suspects(session: Session, backups: boolean, lastQuote: number): string[] {
  const { history } = session;
  const files = filesOf(session);
  const keys = new Set<string>();
  const previous = new Map<string, HistoryEvent>();
  // The last reply of each turn is the one that the user answers.
  let [reply, answeredCode]: (HistoryEvent | undefined)[] = [];
  for (const event of history.events) {
    if (event.kind === 'reply' && event.agent === null) reply = event;
    if (event.kind === 'prompt' && reply && history.line(reply).includes('```')) answeredCode = reply;
    const key = event.result ? undefined : files.keyOf(event);
    if (key === undefined || keys.has(key)) continue;
    const before = previous.get(key);
    previous.set(key, event);

    const changes = event.call !== undefined && event.call.kind !== 'read' && event.call.kind !== 'command';
    const shared = before !== undefined && before.agent !== event.agent;
    const mayShowChange = shared || event.abandoned || isChangeReminder(event) || (changes && backups);
    const quotedLater = mayShowChange && (event.time ?? 0) <= lastQuote;
    const quotedSince = !changes && before !== undefined && before.index < (answeredCode?.index ?? -1);
    if (quotedLater || quotedSince || (changes && mayObject(history, event))) keys.add(key);
  }
  return [...keys];
}
