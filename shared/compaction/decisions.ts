import type { Verdict } from './types.ts';

/** The kind of saved document that holds a `Decision`. */
export const DECISIONS = 'instruction';

/** What the user has said about one instruction of one session. */
export interface Decision {
  session: string;
  instruction: string;
  /** The text that they marked, and the event that holds it. */
  mark?: { event: string; quote: string };
  dismissed?: boolean;
  /** By compaction id. */
  verdicts?: Record<string, Verdict>;
}
