import type { Session } from '#shared/context/types.ts';
import type { Evidence, HistoryEvent, Source } from '#shared/transcript/types.ts';

export const VIEWS = ['timeline', 'context', 'files', 'compaction', 'memory', 'cache', 'report'] as const;

export type ViewId = (typeof VIEWS)[number];

export type FindingKind =
  | 'stale-snapshot'
  | 'lost-instruction'
  | 'broken-instruction'
  | 'stale-memory'
  | 'memory-truncated'
  | 'memory-index'
  | 'instructions-changed'
  | 'cache-break'
  | 'silent-context-loss'
  | 'api-error';

export interface Finding {
  /** The fingerprint: the same after a re-index, and in a fork's copy. */
  id: string;
  kind: FindingKind;
  /** A warning went wrong and can be acted on; what is expected or uncertain is a note. */
  severity: 'warning' | 'note';
  session: string;
  /** What happened, in one plain sentence. */
  title: string;
  /** How we know. */
  detail: string;
  /** What to do. */
  advice: string;
  evidence: Evidence;
  path?: string;
  quote?: string;
  /** Ids of the events that show it, the main one first. */
  events: string[];
  sources: Source[];
  /** The request at which it bit. */
  request: string | null;
  time: number | null;
  /** From 0 to 100, to rank findings of one severity: 80 spoiled the work, 50 wasted a turn or a dollar, 20 is a curiosity. */
  weight: number;
  /** The view that explains it. */
  view: ViewId;
}

type Claim = Omit<Finding, 'id' | 'session' | 'events' | 'sources' | 'request' | 'time'> & {
  /** What tells it from others of its kind. Build it from `origin`s, response ids and paths, never from session ids. */
  key: string;
  events: readonly HistoryEvent[];
};

/** A finding placed at the first of its events. */
export function raise(session: Session, { key, events, ...claim }: Claim): Finding {
  const [main] = events;
  return {
    id: `${claim.kind}:${key}`,
    session: session.id,
    ...claim,
    events: events.map((event) => event.id),
    sources: events.map((event) => event.source),
    request: (main && session.replay.requestAt(main)?.id) ?? null,
    time: main?.time ?? null,
  };
}

/** What the user has saved of one kind: for this session, or for none in particular. */
export type SavedDocuments = <Value>(kind: string) => { key: string; value: Value }[];

/** Reads the log alone, in the background. Its result is stored until the session or the code changes. */
export type Analysis<Facts = null> = (
  session: Session,
  saved: SavedDocuments,
) => {
  findings: Finding[];
  /** A small JSON digest, so that questions across sessions need not open each one. */
  facts: Facts;
};
