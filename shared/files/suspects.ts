import type { Session } from '#shared/context/types.ts';
import { mayObject } from '#shared/transcript/edit-result.ts';
import { isChangeReminder } from '#shared/transcript/file-notices.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { backupsOf } from './backups.ts';
import { filesOf } from './session-files.ts';
import { isText } from './versions.ts';

const mayShowChange = (event: HistoryEvent, before: HistoryEvent | undefined): boolean =>
  event.abandoned || isChangeReminder(event) || (before !== undefined && before.agent !== event.agent);

const isChange = ({ call }: HistoryEvent): boolean =>
  call !== undefined && call.kind !== 'read' && call.kind !== 'command';

/**
 * The files that can have been used while out of date. Following a file means parsing every read of it, and most need
 * not be: an edit's result objects, a subagent edits its parent's file, or a reply shows code that a change can bear on.
 */
export function suspects(session: Session, backups: boolean, lastQuote: number): string[] {
  const { history } = session;
  const files = filesOf(session);
  // The last reply of each turn is the one that the user answers.
  const answered: HistoryEvent[] = [];
  let reply: HistoryEvent | undefined;
  for (const event of history.events) {
    if (event.kind === 'reply' && event.agent === null) reply = event;
    if (event.kind === 'prompt' && reply?.showsCode) answered.push(reply);
  }

  const quotedLater = ({ time }: HistoryEvent): boolean => (time ?? 0) <= lastQuote;
  const isSuspect = (key: string, events: HistoryEvent[]): boolean => {
    const signs = events.some((event, at) => {
      const before = events[at - 1];
      if (isChange(event) && (mayObject(event) || (event.agent !== null && events[0]?.agent === null))) return true;
      if (mayShowChange(event, before) && quotedLater(event)) return true;
      const between = ({ index }: HistoryEvent): boolean => (before?.index ?? index) < index && index < event.index;
      return !isChange(event) && answered.some(between);
    });
    const edited = backups && events.some((event) => isChange(event) && quotedLater(event));
    return signs || (edited && backupsOf(session, key).some(({ content }) => isText(content)));
  };
  return [...files.events].flatMap(([key, events]) => (isSuspect(key, events) ? key : []));
}
