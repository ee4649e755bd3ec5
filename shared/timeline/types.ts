import type { UnrecordedChange } from '#shared/memory/types.ts';
import type { EventKind, HistoryEvent } from '#shared/transcript/types.ts';
import type { DiffLine } from './line-diff.ts';

/** An event as plain JSON: its call and its result are named by id. */
export type EventInfo = Omit<HistoryEvent, 'index' | 'origin' | 'call' | 'result'> & { call?: string; result?: string };

/** Which rows there are. A filter lays everything open, so that no match is hidden. */
export interface Shape {
  /** Absent means every kind but bookkeeping. */
  kinds?: EventKind[];
  file?: string;
  text?: string;
  /** Whether turns are folded, but for those in `flipped`. */
  folded?: boolean;
  flipped?: number[];
  /** Subagents that are open in place. */
  agents?: string[];
  observed?: UnrecordedChange[];
}

export interface EventRow {
  type: 'event';
  id: string;
  /** How many subagents deep it is. */
  depth: number;
  event: EventInfo;
  line: string;
  /** The text around a match of the filter that the row would not otherwise show. */
  match?: string;
  /** The start of a prompt or a reply, or of an error's output. */
  body?: { text: string; clipped: boolean };
  diff?: DiffLine[];
  /** What came of it, in a few words. */
  outcome?: string;
  /** Its own failure, or its result's. */
  failed: boolean;
  /** On the prompt that opens a turn of the main conversation. */
  turn?: { number: number; folded: boolean };
  /** On a prompt that follows a long silence: its length in milliseconds. */
  pause?: number;
  /** On the event under which a subagent opens. */
  agent?: { id: string; type: string | null; open: boolean };
}

export type Row =
  | EventRow
  /** Stands for the steps of a folded turn. */
  | { type: 'fold'; id: string; turn: number; summary: string }
  /** A change to a memory file that no record accounts for. */
  | { type: 'observed'; id: string; change: UnrecordedChange };

export interface RowPage {
  total: number;
  offset: number;
  rows: Row[];
  /** The session's events by kind, whatever the filter. */
  counts: Partial<Record<EventKind, number>>;
}

/** Where an event is in the timeline. */
export interface Place {
  /** Its row, or the nearest one before it. */
  index: number;
  /** Whether that row is its own. If not, what follows must be opened, and the filter lifted. */
  shown: boolean;
  kind: EventKind;
  turn: number;
  agents: string[];
}
