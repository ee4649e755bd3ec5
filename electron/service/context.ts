import type { ContextSummary, contextMethods, ItemDetail } from '#shared/api/context.ts';
import { chartSeries } from '#shared/context/chart.ts';
import { compareRequests } from '#shared/context/comparison.ts';
import { categoryRows, describeItem, heaviestFirst, itemRow, type Row } from '#shared/context/listing.ts';
import { describeRequest, traceItem } from '#shared/context/requests.ts';
import { subagentReading, subagentYields } from '#shared/context/subagent-yield.ts';
import type { ModelRequest, Session, SizedItem } from '#shared/context/types.ts';
import { findWaste } from '#shared/context/waste.ts';
import { literalPattern } from '#shared/timeline/matches.ts';
import { imagesOf } from '#shared/transcript/images.ts';
import { UserError } from '#shared/user-error.ts';
import type { Handlers } from './types.ts';

const rowsOf = (session: Session, items: readonly SizedItem[]): Row[] => items.map((sized) => itemRow(session, sized));

/** `reference` is a request's id or number. Without one: the main conversation's latest. */
export function findRequest({ id, replay }: Session, reference?: string | null): ModelRequest {
  const { requests } = replay;
  if (reference === undefined || reference === null) {
    const latest = requests.findLast(({ agent }) => agent === null) ?? requests.at(-1);
    if (!latest) throw new UserError(`Session ${id} made no request to a model.`);
    return latest;
  }
  const request = replay.request(reference) ?? (/^\d+$/.test(reference) ? requests[Number(reference) - 1] : undefined);
  if (!request) throw new UserError(`Session ${id} has no request "${reference}". The requests command lists them.`);
  return request;
}

function summarise(session: Session, request: ModelRequest): ContextSummary {
  const waste = findWaste(session, session.replay.items(request));
  return { ...describeRequest(request), waste };
}

function matching(session: Session, items: SizedItem[], filter: string): SizedItem[] {
  const pattern = literalPattern(filter);
  return items.filter(
    (sized) => pattern.test(describeItem(session, sized).label) || pattern.test(session.replay.text(sized.item)),
  );
}

function itemDetail(session: Session, asked: ModelRequest, id: string): ItemDetail {
  const { history, replay } = session;
  const requests = traceItem(session, id);
  const [first, last] = [requests[0], requests.at(-1)];
  const request = last && !requests.includes(asked) ? last : asked;
  const sized = replay.items(request).find(({ item }) => item.id === id);
  if (!sized) throw new UserError(`Request ${request.index + 1} did not carry this item.`);
  const { event, state } = sized.item;
  return {
    ...describeItem(session, sized),
    text: replay.text(sized.item),
    pictures: event && state === 'intact' ? imagesOf(history, event) : [],
    request: describeRequest(request),
    carried:
      first && last ? { first: describeRequest(first), last: describeRequest(last), requests: requests.length } : null,
  };
}

export const handlers: Handlers<typeof contextMethods> = {
  'context.chart': ({ sessions }, { session }) => chartSeries(sessions.open(session)),

  'context.summary'({ sessions }, { session: id, at }) {
    const session = sessions.open(id);
    return summarise(session, findRequest(session, at));
  },

  'context.full'({ sessions }, { session: id, at }) {
    const session = sessions.open(id);
    const request = findRequest(session, at);
    const items = session.replay
      .items(request)
      .map((sized) => ({ ...describeItem(session, sized), text: session.replay.text(sized.item) }));
    return { ...summarise(session, request), items };
  },

  'context.rows'({ sessions }, { session: id, at, order, open = [], filter }) {
    const session = sessions.open(id);
    const all = session.replay.items(findRequest(session, at));
    const items = filter ? matching(session, all, filter) : all;
    if (order === 'category') return categoryRows(session, items, (key) => Boolean(filter) || open.includes(key));
    return rowsOf(session, order === 'heaviest' ? heaviestFirst(items) : items);
  },

  'context.item'({ sessions }, { session: id, at, id: item }) {
    const session = sessions.open(id);
    return itemDetail(session, findRequest(session, at), item);
  },

  'context.compare'({ sessions }, { session: id, at, from: reference }) {
    const session = sessions.open(id);
    const to = findRequest(session, at);
    const from = typeof reference === 'string' ? findRequest(session, reference) : (to.previous ?? to);
    const { entered, left, ...rest } = compareRequests(session, from, to);
    const ends = { from: describeRequest(from), to: describeRequest(to) };
    return { ...ends, ...rest, entered: rowsOf(session, entered), left: rowsOf(session, left) };
  },

  'context.subagents': ({ sessions }, { session }) => subagentYields(sessions.open(session)),

  'context.reading'({ sessions }, { session: id, agent }) {
    const session = sessions.open(id);
    return rowsOf(session, subagentReading(session, agent));
  },
};
