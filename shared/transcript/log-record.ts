import type { Entry, Part, StoredEntry } from './entry.ts';
import type { HistoryEvent } from './types.ts';

/** A record in its place in a conversation. */
export interface LogRecord extends StoredEntry {
  /** Position in `SessionLog.records`. */
  index: number;
  agent: string | null;
  events: HistoryEvent[];
  /** The record before it on its branch, which is often not its `parentUuid`. */
  prior: LogRecord | null;
  /** The message that it is part of or follows. */
  step: Step | null;
  /** Set where it follows a rewind into the part that a compaction kept: the last record of that part to stay. */
  keptThrough?: LogRecord;
  /** Prompts from the queue that entered the context after it and have no record of their own. */
  absorbed?: HistoryEvent[];
}

/** A prompt or a whole response, with the results and side records that follow it. */
export interface Step {
  response: string | undefined;
  last: LogRecord;
}

export const isMessage = (entry: Entry): boolean => entry.type === 'user' || entry.type === 'assistant';

export const partOf = (record: LogRecord, event: HistoryEvent): Part =>
  record.entry.parts[record.events.indexOf(event)] as Part;
