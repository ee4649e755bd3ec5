import type { ServiceContext } from '#electron/service/types.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { Session } from '#shared/context/types.ts';
import type { LogSource } from '#shared/report/model.ts';
import { baseName, pathBelow } from '#shared/transcript/paths.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';

/** A session, opened to be quoted. */
export interface Witness {
  context: ServiceContext;
  summary: SessionSummary;
  session: Session;
  source(event: HistoryEvent, type?: LogSource['type']): LogSource;
}

/** The uuid of an event's record; null where it is known by a hash of its text. */
export const recordOf = ({ origin }: HistoryEvent): string | null =>
  /^[\da-f]{8}-[\da-f-]{27}(?=[:~])/.exec(origin)?.[0] ?? null;

export function witness(context: ServiceContext, id: string): Witness {
  const summary = context.sessions.summary(id);
  const source = (event: HistoryEvent, type: LogSource['type'] = 'event'): LogSource => ({
    type,
    session: id,
    agent: event.agent,
    file: (summary.root && pathBelow(summary.root, event.source.file)) || baseName(event.source.file),
    line: event.source.line,
    record: recordOf(event),
    kind: event.kind,
    time: event.time,
    path: event.path ?? null,
  });
  return { context, summary, session: context.sessions.open(id), source };
}
