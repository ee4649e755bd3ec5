import { type Cut, cutsOf } from '#shared/compaction/cuts.ts';
import { isLater, linkTo } from '#shared/compaction/links.ts';
import {
  type Band,
  FATES,
  type Flow,
  type FlowItem,
  type MemoryWrite,
  type TurnCoverage,
} from '#shared/compaction/types.ts';
import { CATEGORIES, type Session } from '#shared/context/types.ts';
import { memoriesSaved } from '#shared/transcript/loss-records.ts';
import { baseName, displayPath } from '#shared/transcript/paths.ts';
import { UserError } from '#shared/user-error.ts';
import { Aftermath } from './aftermath.ts';
import { belongingsOf } from './belongings.ts';
import { type FatedItem, fatesOf, itemsBefore } from './fates.ts';
import { type TracedPassage, traceSummary } from './origins.ts';
import { repeatsAfter } from './repeats.ts';

const tokensOf = (items: FatedItem[]): number => items.reduce((sum, { tokens }) => sum + tokens, 0);

const bandsOf = (items: FatedItem[]): Band[] =>
  CATEGORIES.flatMap((category) =>
    FATES.flatMap((fate) => {
      const members = items.filter((fated) => fated.item.category === category && fated.fate === fate);
      return tokensOf(members) > 0 ? { category, fate, tokens: tokensOf(members), items: members.length } : [];
    }),
  );

function describeItem({ item, tokens, fate, evidence }: FatedItem, cwd: string | null): FlowItem {
  const { id, category, event, path, source } = item;
  const subject = path ? displayPath(path, cwd) : item.label || event?.name || event?.kind || category;
  const tool = event?.toolUseId === undefined ? '' : `${event.name ?? 'Tool'}${event.call ? ' result' : ''}: `;
  return {
    id,
    category,
    label: tool + subject,
    event: event?.id ?? null,
    turn: event?.turn ?? null,
    tokens,
    fate,
    evidence,
    source,
  };
}

function turnsOf(items: FatedItem[], passages: TracedPassage[]): TurnCoverage[] {
  const dropped = items.filter(({ item, fate }) => item.event && (fate === 'summarised' || fate === 'gone'));
  return [...Map.groupBy(dropped, ({ item }) => item.event?.turn)].flatMap(([turn, members]) => {
    const events = members.flatMap(({ item }) => item.event ?? []);
    const opening = events.find(({ kind }) => kind === 'prompt' || kind === 'task' || kind === 'summary') ?? events[0];
    if (!opening) return [];
    return {
      ...linkTo(opening, opening.kind === 'summary' ? 'The earlier summary, and the work after it' : undefined),
      droppedTokens: tokensOf(members),
      passages: passages.flatMap(({ origins }, position) =>
        origins.some((event) => event.turn === turn) ? position : [],
      ),
    };
  });
}

function memoriesAround(
  { history }: Session,
  cut: Cut,
  earlier: Cut | undefined,
  next: Cut | undefined,
): MemoryWrite[] {
  return history.events.flatMap((event) => {
    const paths = event.abandoned ? [] : memoriesSaved(history, event);
    const isAfter = (other: Cut): boolean => isLater(history, event, other.event);
    if (paths.length === 0 || (earlier && !isAfter(earlier)) || (next && isAfter(next))) return [];
    return paths.map(
      (path): MemoryWrite => ({ ...linkTo(event, baseName(path)), path, timing: isAfter(cut) ? 'after' : 'before' }),
    );
  });
}

function buildFlow(session: Session, cut: Cut): Flow {
  const { history, replay, cwd } = session;
  const cuts = cutsOf(session).filter(
    (other) => other === cut || (other.loss.agent === cut.loss.agent && other.loss.number !== null),
  );
  const [earlier, next] = [-1, 1].map((step) => cuts[cuts.indexOf(cut) + step]);
  const before = itemsBefore(session, cut);
  const dropped = before.flatMap(({ item }) =>
    item.event && item.state !== 'cleared' && !cut.keeps(item.event) ? item.event : [],
  );
  const passages = cut.summary ? traceSummary(history, history.text(cut.summary), [...new Set(dropped)]) : [];
  const aftermath = new Aftermath(session, cut);
  const items = fatesOf(session, cut, before, aftermath, new Set(passages.flatMap(({ origins }) => origins)));
  return {
    loss: cut.loss,
    bands: bandsOf(items),
    items: items.map((fated) => describeItem(fated, cwd)),
    reattachmentsRecorded: aftermath.isRecorded,
    belongings: belongingsOf(session, cut, aftermath, items),
    summary: cut.summary && {
      at: linkTo(cut.summary),
      tokens: (cut.after && replay.items(cut.after).find(({ item }) => item.event === cut.summary)?.tokens) ?? null,
      passages: passages.map((passage) => ({
        ...passage,
        origins: passage.origins.map((event) =>
          linkTo(event, event.kind === 'summary' ? 'The earlier summary' : event.path && displayPath(event.path, cwd)),
        ),
      })),
    },
    turns: turnsOf(items, passages),
    repeats: repeatsAfter(session, cut, items, next),
    memories: cut.summary && cut.loss.agent === null ? memoriesAround(session, cut, earlier, next) : [],
  };
}

const known = new WeakMap<Cut, Flow>();

/** What one loss did to everything in the context. */
export function flowOf(session: Session, id: string): Flow {
  const cut = cutsOf(session).find(({ loss }) => loss.id === id);
  if (!cut) throw new UserError(`This session has no compaction or other loss of context with the id ${id}.`);
  return known.getOrInsertComputed(cut, () => buildFlow(session, cut));
}
