import { agentReports, agentTitles } from '#shared/transcript/delegation.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { heaviestFirst, sumTokens } from './listing.ts';
import type { ModelRequest, Session, SizedItem } from './types.ts';

/** What a subagent read, against what came back to its parent. */
export interface SubagentYield {
  agent: string;
  type: string | null;
  description: string;
  requests: number;
  lastRequest: string;
  /** The tool results that it was sent. */
  read: { tokens: number; results: number; files: number };
  /** Null where the log shows no report reaching the parent. */
  returned: { tokens: number; event: string } | null;
}

/** Every result that one of the requests carried, sized as at the end of its stretch of growth. */
function resultsRead({ replay }: Session, requests: readonly ModelRequest[]): SizedItem[] {
  const fullest = requests.filter((_, at) => requests[at + 1]?.transition !== 'growth');
  const results = fullest
    .flatMap((request) => replay.items(request))
    .filter(({ item }) => item.event?.kind === 'result' && item.state !== 'cleared');
  return [...new Map(results.map((sized) => [sized.item.event, sized])).values()];
}

function returned({ replay }: Session, reports: readonly HistoryEvent[]): SubagentYield['returned'] {
  const received = reports.flatMap((event) => {
    const request = replay.requestAt(event);
    return request ? replay.items(request).filter(({ item }) => item.event === event) : [];
  });
  const event = received[0]?.item.event;
  return event ? { tokens: sumTokens(received), event: event.id } : null;
}

const requestsByAgent = ({ replay }: Session): Map<string | null, ModelRequest[]> =>
  Map.groupBy(replay.requests, ({ agent }) => agent);

/** In the order that they started. */
export function subagentYields(session: Session): SubagentYield[] {
  const { history } = session;
  const [reports, titles] = [agentReports(history), agentTitles(history)];
  return [...requestsByAgent(session)].flatMap(([id, requests]) => {
    const [agent, last] = [id === null ? undefined : history.agents.get(id), requests.at(-1)];
    const title = agent && titles.get(agent.id);
    if (!agent || !last || !title?.delegated) return [];
    const results = resultsRead(session, requests);
    const files = new Set(results.flatMap(({ item }) => (item.event?.call?.kind === 'read' && item.path) || []));
    return {
      agent: agent.id,
      type: agent.type,
      description: title.name,
      requests: requests.length,
      lastRequest: last.id,
      read: { tokens: sumTokens(results), results: results.length, files: files.size },
      returned: returned(session, reports.get(agent) ?? []),
    };
  });
}

/** A subagent's results, heaviest first. */
export const subagentReading = (session: Session, agent: string): SizedItem[] =>
  heaviestFirst(resultsRead(session, requestsByAgent(session).get(agent) ?? []));
