/** The answers about files, as plain JSON for the window, the command line and reports. */

import type { Category } from '#shared/context/types.ts';
import type { Evidence, Source } from '#shared/transcript/types.ts';

/** How a version reached the model. */
export type HeldOrigin =
  'read' | 'partial-read' | 'mention' | 'reattachment' | 'shell' | 'reminder' | 'edit' | 'write' | 'unrecorded';

/** How a version is known to have been on disk, where not through the model's own copy. */
export type DiskOrigin = 'original' | 'refusal' | 'notice' | 'backup' | 'commit' | 'observation' | 'today';

/** A point in a session. `event` and `source` are null for what the log does not hold, such as a commit. */
export interface Moment {
  time: number | null;
  /** The index of the first request sent after it; the number of requests if there was none. */
  position: number;
  request: string | null;
  event: string | null;
  source: Source | null;
}

export interface FileVersion extends Moment {
  /** Unique in its file. Today's disk is `today`. */
  id: string;
  side: 'model' | 'disk';
  origin: HeldOrigin | DiskOrigin;
  /** Such as "Read, lines 100–119". */
  label: string;
  agent: string | null;
  /** `unknown`: the log shows that there was such a version, but not its text. */
  extent: 'whole' | 'part' | 'absent' | 'unknown';
  /** Versions that agree share a number, counted from 1; null where the text is unknown. */
  revision: number | null;
  evidence: Evidence;
  abandoned: boolean;
  /** On the model's side: the position of the first request that no longer carried it. */
  dropped: number | null;
}

export interface ChainLink {
  step: 'entered' | 'changed' | 'reminder' | 'acted' | 'reread' | 'context';
  /** Null where the log cannot show it. */
  happened: boolean | null;
  title: string;
  detail: string;
  evidence: Evidence;
  at: Moment | null;
}

/** A time during which the model's copy was out of date. The file changed between `after` and `by`. */
export interface StaleStretch {
  agent: string | null;
  /** Version ids: what the model held, and what shows the change. */
  copy: string;
  disk: string;
  after: Moment;
  by: Moment;
  /** When a reminder told the model. */
  told: Moment | null;
  /** When a fresh copy, or a reminder of every change, reached it; null if none did. */
  until: Moment | null;
  /** False where the change may have come only after the conversation ended. */
  duringSession: boolean;
  /** The edits and replies that relied on the old copy. */
  uses: Moment[];
  /** The ids of the versions at `after`, `by` and `until`. */
  bounds: { after: string; by: string; until: string | null };
  chain: ChainLink[];
}

export interface Lifeline {
  path: string;
  /** Relative to the project. */
  name: string;
  /** In order, both sides. */
  versions: FileVersion[];
  stretches: StaleStretch[];
  /** How many requests the session made: the end of the axis of positions. */
  requests: number;
}

/** A stretch by positions. `until` is null where it lasts to the end. */
export interface StaleSpan {
  after: number;
  by: number;
  until: number | null;
  uses: number[];
}

/** A lifeline with no more than it takes to draw it small. */
export interface FileRow {
  path: string;
  name: string;
  /** Those that the model held. */
  versions: Pick<FileVersion, 'event' | 'origin' | 'position'>[];
  spans: StaleSpan[];
}

export interface FileList {
  requests: number;
  /** Those that were used while out of date come first, then those that went out of date. */
  files: FileRow[];
}

export interface ComparedSide {
  version: FileVersion;
  /** Where only parts are compared, one line of the form "⋯ lines 1–99 never seen" stands for each gap. */
  text: string;
  /** The file's number for each line of `text`, null for a gap; null as a whole where `text` is the whole file. */
  lineNumbers: (number | null)[] | null;
}

export interface Comparison {
  path: string;
  name: string;
  status: 'same' | 'changed' | 'missing' | 'unverified';
  /** The outcome, in plain sentences. */
  message: string;
  /** Null where there is no text to show. `left` is the model's copy in a snapshot. */
  left: ComparedSide | null;
  right: ComparedSide | null;
  /** Lines left out of the comparison. `to` is null for the end of the file. */
  unseen: { from: number; to: number | null }[];
}

export interface Snapshot extends Comparison {
  /** Where the file was looked for on this machine. */
  localPath: string | null;
  /** The recorded folder to map, where the project is not at its recorded place or may not be read yet. */
  locate: string | null;
}

/** Whether it was still true when the request was sent. `possibly-outdated`: the request lies within a change's bounds. */
type Freshness = 'current' | 'outdated' | 'possibly-outdated';

export interface TraceHit {
  /** The context item; null for what the request no longer carried. */
  item: string | null;
  event: string | null;
  category: Category;
  label: string;
  path: string | null;
  /** The file version that it is, for `files.compare` and the Files view. */
  version: string | null;
  /** The share of the traced text that it holds, from 0 to 1. */
  score: number;
  /** A few of its lines around the match. */
  excerpt: { text: string; matched: boolean }[];
  freshness: Freshness;
  reason: string;
  /** The file had changed, or may have, in the very text that matches. */
  misleads: boolean;
  /** Of `freshness`. */
  evidence: Evidence;
  source: Source | null;
  time: number | null;
}

export interface Trace {
  text: string;
  request: string;
  /** `dropped`: only in what compaction or clearing had removed. */
  verdict: 'in-context' | 'dropped' | 'nowhere';
  /** The verdict, in plain sentences. */
  summary: string;
  /** Best first. */
  hits: TraceHit[];
  /** Matches that the request no longer carried, listed where they are better than any that it did. */
  dropped: TraceHit[];
  /** The best match that is a copy of a file, in the context or dropped: the one to open. */
  bestCopy: TraceHit | null;
  /** How many more items match than are listed. */
  more: number;
}
