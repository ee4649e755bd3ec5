import type { Evidence, HistoryEvent } from '#shared/transcript/types.ts';
import type { FileText } from './file-text.ts';
import type { DiskOrigin, HeldOrigin } from './results.ts';
import type { Content } from './steps.ts';

/** A place in the order of things: the time, made to run forward within each conversation, then the place in the log. */
export type Point = readonly [clock: number, index: number];

export const comparePoints = (a: Point, b: Point): number => a[0] - b[0] || a[1] - b[1];

export const isBefore = (a: Point, b: Point): boolean => comparePoints(a, b) < 0;

export const isText = (content: Content | null | undefined): content is FileText =>
  typeof content === 'object' && content !== null;

interface BaseVersion {
  id: string;
  point: Point;
  time: number | null;
  content: Content;
  evidence: Evidence;
  label?: string;
}

export interface HeldVersion extends BaseVersion {
  side: 'model';
  origin: HeldOrigin;
  /** The result or the attachment. */
  event: HistoryEvent;
  /** All that its conversation knew of the file at that point, where `content` is what this one event gave it. */
  copy: FileText | null;
  /** Set where `content` stands for the whole of `copy`. */
  combined?: boolean;
}

export interface DiskVersion extends BaseVersion {
  side: 'disk';
  origin: HeldOrigin | DiskOrigin;
  event: HistoryEvent | null;
}

export type Version = HeldVersion | DiskVersion;

/** An edit or a reply that relied on an outdated copy. */
export interface Use {
  type: 'refused' | 'not-found' | 'applied' | 'quoted';
  /** The call or the reply. */
  event: HistoryEvent;
  quote: string | null;
  /** False where the change may have come later. */
  certain: boolean;
}

/** One change on disk under a copy that the model held. */
export interface Change {
  copy: HeldVersion;
  /** The read or write on which `copy` is built, where edits have been applied to it since. */
  basis: HeldVersion;
  /** The last sight of the file as the model had it. */
  after: Version;
  /** The first sign of the change, and the first that shows the new text. */
  by: DiskVersion;
  shown: DiskVersion | null;
  reminder: HeldVersion | null;
  /** An edit that Claude Code accepted as if the model knew of the change. */
  accepted: HistoryEvent | null;
  /** What brought the copy up to date: `reread`, or a reminder that showed every change. */
  until: Version | null;
  reread: HeldVersion | null;
  uses: Use[];
}

export const isWritten = ({ origin }: Version): boolean => origin === 'edit' || origin === 'write';

/** Whether the log shows the change being made, and not only that it had been. */
export const isExact = ({ by }: Change): boolean => isWritten(by);

/** Whether an edit ran into the change, which was then there when that edit was asked for. */
export const foundByCall = ({ by }: Change): boolean => ['refusal', 'notice', 'original'].includes(by.origin);

export interface TrackedFile {
  /** Its `fileKey`. */
  key: string;
  versions: Version[];
  changes: Change[];
}
