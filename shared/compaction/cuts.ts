import type { ModelRequest, Session } from '#shared/context/types.ts';
import { formatTokens, plural } from '#shared/format.ts';
import {
  type BoundaryFacts,
  boundaryFacts,
  holdsImage,
  previewedSize,
  recordId,
  summaryDirection,
} from '#shared/transcript/loss-records.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { linkTo } from './links.ts';
import type { Loss, LossKind, Preview } from './types.ts';

/** A loss, with the objects that the analyses need. */
export interface Cut {
  loss: Loss;
  /** The boundary, else the first event of the response to the request that shrank. */
  event: HistoryEvent;
  before: ModelRequest | null;
  after: ModelRequest | null;
  summary: HistoryEvent | null;
  /** What was added to the context between a compaction and the next response. */
  arrivals: HistoryEvent[];
  /** Whether an earlier event's text was still in the context afterwards. */
  keeps(event: HistoryEvent): boolean;
}

export const isCompaction = (event: HistoryEvent): boolean =>
  event.kind === 'compaction' && event.name === 'compact_boundary';

function keptByRecord(events: HistoryEvent[], { kept, keptRange }: BoundaryFacts): Cut['keeps'] {
  const listed = new Set(kept);
  if (listed.size > 0 || !keptRange) return (event) => listed.has(recordId(event));
  const head = events.find((event) => recordId(event) === keptRange.head)?.index ?? Number.NaN;
  const tail = events.findLast((event) => recordId(event) === keptRange.tail)?.index ?? Number.NaN;
  return ({ index }) => index >= head && index <= tail;
}

function kindOf({ history }: Session, facts: BoundaryFacts, neighbours: HistoryEvent[]): LossKind {
  if (facts.partial) return 'partial';
  const saysIdle = (event: HistoryEvent): boolean =>
    event.name === 'informational' && /^(?=.*\bidle\b)(?=.*compact)/is.test(history.text(event));
  if (/idle/i.test(facts.trigger ?? '') || neighbours.some(saysIdle)) return 'idle';
  return facts.trigger === 'manual' ? 'manual' : 'auto';
}

const COMPACTION_CAUSES: Record<string, string> = {
  auto: 'The context was nearly full, so Claude Code replaced the conversation with a summary.',
  manual: '/compact replaced the conversation with a summary.',
  idle: 'The session was idle, so Claude Code replaced the conversation with a summary before its cache expired.',
  partial: 'Part of the conversation was replaced with a summary.',
  from: '“Summarize from here” kept the start of the conversation and replaced the rest with a summary.',
  up_to: '“Summarize up to here” replaced the start of the conversation with a summary and kept the rest.',
};

/** `events` is one conversation, and `position` the boundary's place in it. */
function compactionCut(session: Session, events: HistoryEvent[], position: number, number: number): Cut {
  const { history, replay } = session;
  const event = events[position] as HistoryEvent;
  const onBranch = (other: HistoryEvent): boolean => event.abandoned || !other.abandoned;
  const isEdge = (other: HistoryEvent): boolean =>
    onBranch(other) && (isCompaction(other) || replay.request(other.response ?? '') !== undefined);
  const start = events.findLastIndex((other, at) => at < position && isEdge(other));
  const next = events.findIndex((other, at) => at > position && isEdge(other));
  const end = next < 0 ? events.length : next;

  const following = replay.request(events[end]?.response ?? '');
  const after = following?.boundaries.includes(event) ? following : null;
  const before = replay.request(events[start]?.response ?? '') ?? null;
  const arrivals = events.slice(position + 1, end).filter((other) => other.sent && onBranch(other));
  const summary = arrivals.find(({ kind }) => kind === 'summary') ?? null;
  const facts = boundaryFacts(history, event);
  const kind = kindOf(session, facts, events.slice(start + 1, end));
  const cause = (summary && summaryDirection(history, summary)) ?? kind;
  return {
    event,
    before,
    after,
    summary,
    arrivals,
    keeps: after ? (other) => replay.carries(after, other) : keptByRecord(events, facts),
    loss: {
      ...placeOf(event, before, after),
      id: recordId(event),
      kind,
      number,
      description: COMPACTION_CAUSES[Object.hasOwn(COMPACTION_CAUSES, cause) ? cause : kind] ?? '',
      tokensBefore: facts.tokensBefore ?? before?.tokens ?? null,
      evidence: 'recorded',
    },
  };
}

function placeOf(
  event: HistoryEvent,
  before: ModelRequest | null,
  after: ModelRequest | null,
): Pick<Loss, 'agent' | 'abandoned' | 'time' | 'at' | 'before' | 'after' | 'tokensAfter'> {
  const { agent, abandoned, time } = event;
  return {
    agent,
    abandoned,
    time,
    at: linkTo(event),
    before: before?.id ?? null,
    after: after?.id ?? null,
    tokensAfter: after?.tokens ?? null,
  };
}

/** The oldest images, if dropping them would account for a fall in size that nothing else explains. */
function likelyEvicted({ history, replay }: Session, before: ModelRequest, fall: number): HistoryEvent[] {
  const evicted: HistoryEvent[] = [];
  let freed = 0;
  for (const { item, tokens } of replay.items(before)) {
    if (freed + tokens / 2 > fall) break;
    // Reading a record is slow, and only an image makes an item this much larger than its text.
    if (!item.event || item.estimate < item.event.chars / 3 + 1000 || !holdsImage(history, item.event)) continue;
    evicted.push(item.event);
    freed += tokens;
  }
  return freed >= fall * 0.7 ? evicted : [];
}

/** A loss that leaves no summary, seen between a request and the one before it. */
function shrinkCut(session: Session, after: ModelRequest): Cut | null {
  const { history, replay } = session;
  const { previous: before, transition } = after;
  const event = after.boundaries[0] ?? after.response.events[0];
  if (!before || !event || !['clearing', 'silent-shrink', 'rewrite'].includes(transition)) return null;
  const carried = new Set(replay.items(after).map(({ item }) => item));
  const missing = replay.items(before).flatMap(({ item }) => (item.event && !carried.has(item) ? item.event : []));
  const fall = before.tokens - after.tokens;
  const isSilent = transition === 'silent-shrink';
  const unexplained = isSilent && missing.length === 0 ? likelyEvicted(session, before, fall) : [];
  const evicted = transition === 'rewrite' ? missing.filter((other) => holdsImage(history, other)) : unexplained;
  const lostImages = evicted.length > 0;
  if (transition === 'rewrite' && !lostImages) return null;

  const kind = lostImages ? 'images' : isSilent ? 'silent' : 'clearing';
  const dropped = new Set(lostImages ? evicted : missing);
  const unrecorded = `The prompt shrank by ${formatTokens(fall)} tokens with no record of why.`;
  const explanation = missing.every((other) => other.kind === 'thinking')
    ? "Dropping the model's earlier thinking"
    : `Clearing the oldest ${plural(dropped.size, 'tool result')}`;
  const descriptions = {
    images: isSilent
      ? `${unrecorded} Dropping the oldest ${plural(dropped.size, 'image')} would account for it.`
      : `Claude Code stopped sending ${plural(dropped.size, 'image')}.`,
    silent:
      dropped.size > 0
        ? `${unrecorded} ${explanation} would account for it.`
        : `${unrecorded} The log cannot show what was dropped.`,
    clearing: `Claude Code replaced ${dropped.size > 0 ? plural(dropped.size, 'old tool result') : 'old tool results, which this log lacks,'} with a placeholder.`,
  };
  return {
    event,
    before,
    after,
    summary: null,
    arrivals: [],
    keeps: (other) => !dropped.has(other) && replay.carries(after, other),
    loss: {
      ...placeOf(event, before, after),
      id: event.kind === 'compaction' ? recordId(event) : after.id,
      kind,
      number: null,
      description: descriptions[kind],
      tokensBefore: before.tokens,
      evidence: isSilent ? 'inferred' : 'recorded',
    },
  };
}

function oncePerSession(find: (session: Session) => Cut[]): (session: Session) => Cut[] {
  const known = new WeakMap<Session, Cut[]>();
  return (session) => known.getOrInsertComputed(session, () => find(session));
}

/** Each conversation's compactions, in order. The other losses cost more to find, and the ledger needs none of them. */
export const compactionsOf = oncePerSession((session) => {
  const { history } = session;
  return [...new Set(history.events.filter(isCompaction).map(({ agent }) => agent))].flatMap((agent) => {
    const events = history.events.filter((event) => event.agent === agent);
    const positions = events.flatMap((event, position) => (isCompaction(event) ? position : []));
    return positions.map((position, count) => compactionCut(session, events, position, count + 1));
  });
});

/** Every loss of the session, in order. */
export const cutsOf = oncePerSession((session) =>
  [...session.replay.requests.flatMap((request) => shrinkCut(session, request) ?? []), ...compactionsOf(session)].sort(
    (a, b) =>
      a.event.agent === b.event.agent ? a.event.index - b.event.index : (a.loss.time ?? 0) - (b.loss.time ?? 0),
  ),
);

export function nearestCut(session: Session, at: string | null): Cut | undefined {
  const cuts = cutsOf(session);
  const request = at === null ? undefined : session.replay.request(at);
  if (!request) return cuts.findLast(({ summary, loss }) => summary && loss.agent === null) ?? cuts.at(-1);
  return cuts.findLast(({ after, before }) => ((after ?? before)?.index ?? 0) <= request.index) ?? cuts[0];
}

export const previewsOf = ({ history }: Session): Preview[] =>
  history.events
    .filter(({ kind, label }) => kind === 'result' && label.startsWith('<persisted-output>'))
    .map((result) => ({ ...linkTo(result), sentChars: result.chars, fullSize: previewedSize(history, result) }));
