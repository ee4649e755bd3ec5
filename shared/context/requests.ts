import type { Item, ModelRequest, Session, Transition } from './types.ts';

/** A request as plain data, without its items. */
export interface RequestInfo {
  id: string;
  /** Counted from 1 across the session, subagents included. */
  number: number;
  agent: string | null;
  model: string;
  time: number | null;
  tokens: number;
  /** In the order of `CATEGORIES`. */
  totals: readonly number[];
  /** True where the provider reported no size. */
  estimated: boolean;
  /** `request-log`: each message is confirmed by its hash. `records`: inferred from the conversation's records. */
  basis: 'request-log' | 'records';
  transition: Transition;
  previous: string | null;
}

export function describeRequest(request: ModelRequest): RequestInfo {
  const { id, index, agent, response, time, tokens, totals, log, transition, previous } = request;
  return {
    id,
    number: index + 1,
    agent,
    model: response.model,
    time,
    tokens,
    totals,
    estimated: response.promptTokens === null,
    basis: log ? 'request-log' : 'records',
    transition,
    previous: previous?.id ?? null,
  };
}

/** The requests that carried an item, found in one pass over what each request added. */
export function traceItem({ replay: { requests } }: Session, id: string): ModelRequest[] {
  const isIt = (item: Item): boolean => item.id === id;
  const heads = new Set([...new Set(requests.map(({ head }) => head))].filter((head) => head.some(isIt)));
  const positions = new Map<ModelRequest | null, number>();
  for (const request of requests) {
    const { base, keep, tail } = request;
    const [inherited = keep, own] = [positions.get(base), tail.findIndex(isIt)];
    if (inherited < keep) positions.set(request, inherited);
    else if (own >= 0) positions.set(request, keep + own);
  }
  return requests.filter((request) => positions.has(request) || heads.has(request.head));
}
