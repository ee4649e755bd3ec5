import type { ModelRequest, Session, Transition } from './types.ts';

/** One conversation's requests, in columns: a big session has too many for an object each. */
export interface Series {
  agent: string | null;
  name: string;
  ids: string[];
  /** `ModelRequest.index`. */
  indexes: number[];
  times: (number | null)[];
  tokens: number[];
  /** For each request in turn, its tokens in the order of `CATEGORIES`. */
  totals: number[];
  /** Where a request did not keep all of the one before. `at` is a position in the columns. */
  cliffs: { at: number; transition: Exclude<Transition, 'first' | 'growth'> }[];
  /** The positions of requests whose size is an estimate, since the provider reported none. */
  estimated: number[];
}

function conversationName({ history }: Session, agent: string | null): string {
  if (agent === null) return 'Main conversation';
  const { description, type } = history.agents.get(agent) ?? {};
  return description ?? type ?? `Subagent ${agent}`;
}

function series(session: Session, agent: string | null, requests: readonly ModelRequest[]): Series {
  return {
    agent,
    name: conversationName(session, agent),
    ids: requests.map(({ id }) => id),
    indexes: requests.map(({ index }) => index),
    times: requests.map(({ time }) => time),
    tokens: requests.map(({ tokens }) => tokens),
    totals: requests.flatMap(({ totals }) => totals),
    cliffs: requests.flatMap(({ transition }, at) =>
      transition === 'first' || transition === 'growth' ? [] : { at, transition },
    ),
    estimated: requests.flatMap(({ response }, at) => (response.promptTokens === null ? at : [])),
  };
}

/** The main conversation, then each subagent. Those that made no request are left out. */
export const chartSeries = (session: Session): Series[] =>
  [...Map.groupBy(session.replay.requests, ({ agent }) => agent)]
    .sort(([a], [b]) => Number(a !== null) - Number(b !== null))
    .map(([agent, requests]) => series(session, agent, requests));
