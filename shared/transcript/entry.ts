import type { Environment, EventKind, ModelResponse } from './types.ts';

/** One block of a record, as far as it can be known from that record alone. */
export interface Part {
  block: number;
  kind: EventKind;
  label: string;
  chars: number;
  name?: string;
  path?: string;
  /** Chinese, Japanese and Korean characters, which cost more tokens. */
  wide?: number;
  /** The length of the signature of thinking whose text is hidden. */
  hidden?: number;
  images?: number;
  sent?: true;
  failed?: true;
  showsCode?: true;
  overStaleCopy?: true;
  toolUseId?: string;
  spawned?: string;
  /** Matches a prompt with its queued copy, and a subagent's task with the call that gave it. */
  textHash?: number;
  /** The name of the file that holds the whole of an output sent as a preview. */
  spill?: string;
  /** Deferred tools whose definitions this result brings in. */
  loadsTools?: string[];
  /** On an attachment whose text is recorded: the role it travels in. */
  rendered?: 'user' | 'system';
}

export interface TextPart extends Omit<Part, 'label' | 'chars' | 'wide'> {
  text: string;
  label?: string;
}

export interface Boundary {
  /** The last record before a full compaction. */
  follows?: string;
  /** Kept records belong directly after this one. */
  anchor?: string;
  kept?: string[];
  keptRange?: { head: string; tail: string };
  clearedCalls?: string[];
}

export interface LoggedRequest {
  id: string;
  base?: string;
  keep: number;
  tail: string[];
  shape: string;
  breakpoints: { path: (string | number)[]; lifetime: '5m' | '1h' }[];
  params: Record<string, unknown>;
}

/** What is kept of a record so that a session can be linked and replayed without its text. */
export interface Entry {
  type: string;
  parts: Part[];
  uuid?: string;
  /** Stands in for a missing `uuid`. */
  hash?: string;
  /** Null at a root; absent outside the parent chain. */
  parent?: string | null;
  time?: number;
  /** Absent when it is that of the entry before. */
  environment?: Environment;
  sidechain?: true;
  agentId?: string;
  response?: Omit<ModelResponse, 'agent' | 'events'>;
  requestRef?: string;
  /** On a fork's copy: the session whose log holds `requestRef`. */
  requestSession?: string;
  boundary?: Boundary;
  request?: LoggedRequest;
  /** The hash by which requests name this blob or shape. */
  defines?: string;
  operation?: string;
  /** Its line's number and bytes in its frame, and its place among the records of that line. */
  line: number;
  at: number;
  size: number;
  piece?: number;
}

export type Position = Pick<Entry, 'line' | 'at' | 'size' | 'piece'>;

/** An entry, and the way back to its text. */
export interface StoredEntry {
  entry: Entry;
  file: string;
  /** Set when the entry survives only in an earlier revision of its file. */
  revision?: number;
  /** A later revision holds this record with other content. */
  superseded?: true;
  frame: { line(entry: Entry): string };
}
