import { type AgentTitle, agentTitles } from '#shared/transcript/delegation.ts';
import type { ModelRequest, Session, Transition } from './types.ts';

/** One conversation's requests, in columns: a big session has too many for an object each. */
export interface Series extends AgentTitle {
  agent: string | null;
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

const MAIN: AgentTitle = { name: 'Main conversation', delegated: false };

function series(title: AgentTitle, agent: string | null, requests: readonly ModelRequest[]): Series {
  return {
    agent,
    ...title,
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
export function chartSeries({ history, replay }: Session): Series[] {
  const titles = agentTitles(history);
  return [...Map.groupBy(replay.requests, ({ agent }) => agent)]
    .sort(([a], [b]) => Number(a !== null) - Number(b !== null))
    .map(([agent, requests]) => series((agent !== null && titles.get(agent)) || MAIN, agent, requests));
}
