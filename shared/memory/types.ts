import type { Evidence, Source } from '#shared/transcript/types.ts';

export const INDEX_NAME = 'MEMORY.md';

/** The version id that always stands for a note as it is on disk. */
export const TODAY = 'today';

/** A line of a file on disk, or the file as a whole. */
export interface Citation {
  path: string;
  line: number | null;
  text: string;
}

/** An event of some session. */
export interface Moment {
  session: string;
  event: string;
  time: number | null;
  source: Source;
}

export type ProblemKind =
  | 'stale-memory'
  | 'memory-truncated'
  | 'dead-link'
  | 'not-indexed'
  | 'no-description'
  | 'unreadable'
  | 'needs-review'
  | 'toolchain-conflict';

export interface Problem {
  /** The same in every checkout where it holds. */
  id: string;
  kind: ProblemKind;
  severity: 'warning' | 'note';
  /** The path of the note or index; null for a problem of the repository itself. */
  note: string | null;
  title: string;
  advice: string;
  /** What the memory says. */
  says: Citation[];
  /** What speaks against it. */
  against: Citation[];
  /** For a note that names the wrong package manager. */
  managers?: { named: string; actual: string };
  /** For a note that names a script or target that is gone. */
  script?: string;
}

/** What the user has recorded about a note. */
export interface Review {
  owner: string;
  scope: string;
  /** Files of the repository that the note rests on; `package.json#packageManager` names one key. */
  basis: string[];
  /** In words: what would make it wrong. */
  invalidation: string;
  /** The day (YYYY-MM-DD) after which it needs review whatever else happens. */
  expires: string | null;
}

export interface NoteSummary {
  /** On this machine. It identifies the note. */
  path: string;
  /** Relative to its memory folder. */
  name: string;
  isIndex: boolean;
  /** `deleted`: only earlier versions are known. */
  state: 'present' | 'deleted' | 'retired';
  type: string | null;
  description: string | null;
  modified: number | null;
  review: (Review & { reviewed: number }) | null;
}

export interface MemoryFolder {
  path: string;
  /** `setting`: named by `autoMemoryDirectory`. `project`: the repository's own `.memory/`. */
  kind: 'auto' | 'setting' | 'project';
  /** The index first. */
  notes: NoteSummary[];
}

interface CheckoutSummary {
  /** As sessions record it. */
  path: string;
  /** Whether it can be read here. */
  available: boolean;
  /** The package managers that its configuration names. */
  managers: string[];
  /** Whether it holds the session or folder asked about. */
  current: boolean;
}

/** What to look for in the sessions after a fix. */
export interface RegressionQuery {
  /** Any one of these in the input fails a session. */
  oldText: string[];
  expected: string;
  /** When the fix was made; null takes every session. */
  since: number | null;
}

export interface Retirement {
  id: string;
  note: string;
  time: number;
  /** Null when the note was taken out. */
  replacement: string | null;
  oldText: string;
  /** The regression check that follows from it; `expected` is empty where it could not be worked out. */
  query: RegressionQuery;
}

export interface MemoryOverview {
  repository: string;
  checkouts: CheckoutSummary[];
  folders: MemoryFolder[];
  /** Worst first, each with the checkouts in which it holds and, for a stale note, the check that would show it gone. */
  problems: (Problem & { checkouts: string[]; query?: RegressionQuery })[];
  /** Newest first. */
  retirements: Retirement[];
}

export interface CommitState {
  branch: string | null;
  commit: string | null;
  /** `inferred`: the branch's last commit before that time. */
  commitEvidence: Evidence;
}

/** The write that made a version. */
export interface Authorship extends Moment, CommitState {
  title: string;
  /** What the user had last typed. */
  prompt: { event: string; text: string } | null;
  /** Those words had been compacted away, so the note was drawn from a summary. */
  fromSummary: boolean;
}

export interface NoteVersion {
  id: string;
  /** From 1, oldest first. */
  number: number;
  /** `partial`: known only as far as it was loaded. `unknown`: changed, but the log lacks the result. */
  content: 'whole' | 'partial' | 'unknown' | 'deleted';
  /** How it is first known. */
  via: 'write' | 'read' | 'load' | 'disk' | 'retirement';
  firstSeen: number;
  lastSeen: number;
  seenAt: Moment | null;
  author: Authorship | null;
  /** No recorded write leads here: the change fell between these times, and versions may be missing. */
  gap: { from: number; to: number } | null;
  current: boolean;
}

/** A session that had the note, or its index line, in context. */
export interface NoteUse {
  session: string;
  title: string;
  time: number | null;
  how: 'read' | 'index-line';
  /** `unverified`: the format does not record the index. */
  evidence: Evidence;
  at: Moment | null;
  /** What the model did next. */
  next: { event: string; name: string; label: string }[];
}

export interface NoteHistory {
  path: string;
  name: string;
  /** Its lines in the index today. */
  indexLines: Citation[];
  /** The session that its frontmatter names. */
  originSession: string | null;
  versions: NoteVersion[];
  /** Newest first. */
  uses: NoteUse[];
}

/** A note that could have told the model some text. */
export interface NoteOrigin {
  note: string;
  name: string;
  /** The line that matches. */
  quote: string;
  how: NoteUse['how'];
  evidence: Evidence;
  author: Authorship | null;
}

/** A memory file that changed while a session ran, with no write in any log. */
export interface UnrecordedChange {
  path: string;
  change: 'created' | 'changed' | 'deleted';
  /** Its modification time; for a deletion, when it was noticed. */
  time: number;
}

export interface RetirementPlan {
  /** Null `after` deletes the file. */
  changes: { path: string; before: string; after: string | null }[];
  /** Proves that the files are still as they were shown. */
  token: string;
  /** Why it is refused for now. */
  refusal: string | null;
  /** A conditional wording to offer. */
  suggestion: string;
}

export type InstructionKind =
  'managed' | 'user' | 'project' | 'local' | 'import' | 'nested' | 'agents' | 'rule' | 'skill' | 'hook' | 'memory';

/** An instruction file on disk. */
export interface InstructionFile {
  path: string;
  kind: InstructionKind;
  text: string;
  /** The files whose reading makes a path-scoped rule load. */
  globs: string[];
  importedBy?: string;
  /** Why it cannot load at all. */
  never: string | null;
}

export interface LoadedInstruction {
  id: string;
  kind: InstructionKind;
  name: string;
  path: string | null;
  why: string;
  evidence: Evidence;
  at: (Moment & { turn: number }) | null;
  /** As loaded; null where the log has only a name, or nothing. */
  text: string | null;
  /** Null for what is no file. `text` is the file as it would load now. */
  disk: { status: 'same' | 'changed' | 'missing' | 'unverified'; text: string | null } | null;
  /** Why an edit has had no effect, and the like. */
  remark: string | null;
}

export interface LoadedInstructions {
  /** Whether the format records the files loaded at start-up. */
  recorded: boolean;
  loaded: LoadedInstruction[];
  /** Instruction files on disk that this request did not carry. */
  absent: { kind: InstructionKind; name: string; path: string; why: string }[];
}

export const REGRESSION_VERDICTS = {
  pass: 'Pass',
  fail: 'Fail',
  unverified: 'Unverified',
  blocked: 'Blocked',
  'not-counted': 'Not counted',
  'not-run': 'Not run',
} as const;

export type RegressionVerdict = keyof typeof REGRESSION_VERDICTS;

export interface RegressionRow extends CommitState {
  session: string;
  title: string;
  time: number | null;
  version: string | null;
  worktree: string | null;
  /** The instruction and memory files on record. */
  loaded: string[];
  /** Whether the format records the files loaded at start-up. */
  recorded: boolean;
  oldText: 'present' | 'absent' | 'unverified';
  /** Where the old text was. */
  found: { label: string; at: Moment | null } | null;
  /** Its checkout is from before the migration, and is judged by its own configuration. */
  unmigrated: boolean;
  /** The right command for this session's checkout. */
  expected: string;
  ran: (Moment & { command: string }) | null;
  verdict: RegressionVerdict;
  reason: string;
}

export interface RegressionTable extends RegressionQuery {
  repository: string;
  /** Oldest first. */
  rows: RegressionRow[];
}
