import { asObject } from './json.ts';
import type { Agent, History, HistoryEvent } from './types.ts';

const LAUNCHED = new Set<unknown>(['async_launched', 'teammate_spawned']);

/** Each subagent's reports to its parent: the result of its call or, from the background, its notifications. */
export function agentReports(history: History): Map<Agent, HistoryEvent[]> {
  const notifications = Map.groupBy(
    history.events.filter(({ kind, sent }) => kind === 'notification' && sent),
    (event) => /<task-id>([^<]+)</.exec(history.text(event))?.[1],
  );
  const reports = (agent: Agent): HistoryEvent[] => {
    const result = agent.call?.result;
    const answered = result && !LAUNCHED.has(asObject(history.record(result).toolUseResult).status);
    return [...(answered ? [result] : []), ...(notifications.get(agent.id) ?? [])];
  };
  return new Map([...history.agents.values()].map((agent) => [agent, reports(agent)]));
}

export const writesSummary = (agent: string | null): boolean => agent?.startsWith('acompact') === true;

export interface AgentTitle {
  name: string;
  /** False for the client's own errands, which it logs as if they were subagents. */
  delegated: boolean;
}

export function agentTitles(history: History): Map<string, AgentTitle> {
  const tasks = Map.groupBy(
    history.events.filter(({ kind }) => kind === 'task'),
    ({ agent }) => agent,
  );
  const title = ({ id, description, type }: Agent): AgentTitle => {
    const task = tasks.get(id)?.[0]?.label;
    if (writesSummary(id)) return { name: 'Writing a summary', delegated: false };
    if (task === 'Warmup') return { name: 'Warm-up', delegated: false };
    return { name: description ?? task ?? type ?? `Subagent ${id}`, delegated: true };
  };
  return new Map([...history.agents.values()].map((agent) => [agent.id, title(agent)]));
}
