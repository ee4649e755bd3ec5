import { type LogRecord, partOf } from './log-record.ts';
import type { Agent, HistoryEvent } from './types.ts';

/** Finds each subagent, and the call that started it, in all three layouts. */
export class AgentRegistry {
  readonly agents = new Map<string, Agent>();
  readonly #callsByTask = new Map<number, HistoryEvent[]>();
  readonly #callsByAgent = new Map<string, HistoryEvent>();
  readonly #tasks = new Map<string, number>();

  note(record: LogRecord, event: HistoryEvent): void {
    const { textHash, spawned } = partOf(record, event);
    if (event.agent !== null && !this.agents.has(event.agent)) {
      this.agents.set(event.agent, { id: event.agent, type: null, description: null, call: null });
    }
    if (spawned && event.call?.kind === 'subagent') this.#callsByAgent.set(spawned, event.call);
    if (textHash === undefined) return;
    if (event.kind === 'subagent') this.#callsByTask.getOrInsert(textHash, []).push(event);
    if (event.kind === 'task' && event.agent !== null && !this.#tasks.has(event.agent))
      this.#tasks.set(event.agent, textHash);
  }

  /** A result names its agent; before there is one, and in the oldest layout, only the task's text ties them. */
  link(typeOf: (call: HistoryEvent) => string | null): void {
    for (const [id, call] of this.#callsByAgent) call.spawned = id;
    for (const agent of this.agents.values()) {
      const sameTask = this.#callsByTask.get(this.#tasks.get(agent.id) ?? Number.NaN);
      const call = this.#callsByAgent.get(agent.id) ?? agent.call ?? sameTask?.find((candidate) => !candidate.spawned);
      if (!call || call === agent.call) continue;
      call.spawned = agent.id;
      Object.assign(agent, { call, description: call.label, type: typeOf(call) });
    }
  }
}
