import type { BlockOf, Exhibit, LogSource, Omission, ReportedSession } from './model.ts';
import type { Secret } from './redaction/span.ts';

/** A file as it was on disk when it was pinned. */
export interface FrozenFile {
  type: 'disk';
  path: string;
  time: number | null;
  text: string;
}

/** Text as it was pinned: not yet redacted, and so not yet cut. */
export interface Passage {
  source: LogSource | FrozenFile;
  text: string;
  /** The source's number for each line, null for one that marks a gap; null as a whole where they count from 1. */
  lineNumbers: (number | null)[] | null;
  /** Where `text` stops short of the source's end. */
  totalLines?: number;
  /** Why it is left out unless the user adds it. */
  omission: Omission | null;
}

/** A place in a passage to draw the eye to, counted from 0. */
export interface Mark {
  line: number;
  column: number;
}

export type Material =
  | { type: 'excerpt'; caption: string; passage: Passage; marks: Mark[] }
  | { type: 'diff'; caption: string; before: Passage & { label: string }; after: Passage & { label: string } }
  | BlockOf<'table' | 'bars' | 'flow' | 'image'>;

/** An entry for the timeline. */
export interface DraftMoment {
  what: string;
  source: LogSource;
  /** Its first marked line is quoted, or else its first. */
  quoted: { passage: Passage; marks: Mark[] } | null;
}

/** What a pin yields. */
export interface Evidence extends Pick<Exhibit, 'severity' | 'claim' | 'evidence' | 'detail' | 'source'> {
  materials: Material[];
  moments: DraftMoment[];
  /** What the log cannot show about it. */
  caveats: string[];
  /** Why the claim is less than recorded, where more can be said than its level does. */
  doubt?: string;
  advice: string;
  /** Sessions that its tables name, without quoting them. */
  listed?: string[];
}

export interface DraftExhibit extends Evidence {
  /** The same for the same pin. */
  id: string;
  kind: Exhibit['kind'];
  note: string;
  /** Shows longer excerpts. */
  expanded: boolean;
  sessions: ReportedSession[];
  /** Those in its text that only the rest of the session gives away, kept in case the session is forgotten. */
  secrets: Secret[];
}

/** What the user may set. */
export interface DraftSettings {
  title: string;
  /** Empty for one written from the exhibits. */
  summary: string;
  conclusion: string;
  redact: boolean;
  include: Omission[];
  /** Hidden in this report, beside the terms in the settings. */
  terms: string[];
  /** Values that a rule would hide, and that the user has chosen to show. */
  shown: string[];
}

export interface Draft extends DraftSettings {
  id: string;
  updated: number;
  /** The ids of the sessions whose text it holds. */
  sessions: string[];
  exhibits: DraftExhibit[];
}

export const passagesOf = (material: Material): Passage[] =>
  material.type === 'diff' ? [material.before, material.after] : material.type === 'excerpt' ? [material.passage] : [];
