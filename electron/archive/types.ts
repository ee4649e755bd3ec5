/** Small JSON values that the user made and that must outlive a re-index: drafts, verdicts, dismissals. */
export interface Documents<Value> {
  get(key: string): Value | undefined;
  /** Oldest first. */
  list(): { key: string; value: Value }[];
  /** Naming a `session` ties the value to it: forgetting the session erases the value. */
  put(key: string, value: Value, session?: string): void;
  delete(key: string): void;
}

/** One state of one file, and when it was seen so. */
export interface Observation {
  id: number;
  /** On this machine. */
  path: string;
  /** SHA-256 of the bytes; null when the file was absent. */
  hash: string | null;
  modified: number | null;
  firstSeen: number;
  lastSeen: number;
}

/** Dated copies of side files (memory, plans, backups, spilled output) and of workspace files that were looked at. */
export interface Observations {
  /** Adds a version unless the latest is the same. Null `bytes` means absent. */
  record(path: string, bytes: Uint8Array | null, modified: number | null, session?: string): void;
  /** Oldest first. */
  of(path: string): Observation[];
  /** Those of every file under a folder, oldest first. */
  under(folder: string): Observation[];
  text(observation: Observation): string | null;
}
