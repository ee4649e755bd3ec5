import type { EventKind, History, HistoryEvent } from '#shared/transcript/types.ts';

/** One step of the session: an event, with its result if it is a call. */
export interface Step {
  event: HistoryEvent;
  /** The turn of the main conversation that it belongs to. */
  turn: number;
  /** The subagents that it is inside, outermost first. */
  inside: readonly string[];
  /** On a prompt: milliseconds since the model or the user last did anything. */
  pause?: number;
  /** The subagent whose steps follow it. */
  holds?: { agent: string; steps: number };
}

/** Every step in reading order, each subagent's straight after the call that started it. */
export interface Outline {
  steps: Step[];
  /** The position in `steps` of each event, by its index. A result has its call's. */
  positions: Int32Array;
  counts: Partial<Record<EventKind, number>>;
}

export function outlineOf(history: History): Outline {
  const outline: Outline = { steps: [], positions: new Int32Array(history.events.length), counts: {} };
  // A call that was answered twice shows the later answer; the earlier one keeps a step of its own.
  const folded = (event: HistoryEvent): boolean => event.call?.result === event;
  const waiting = Map.groupBy(history.events, ({ agent }) => agent);

  const add = (event: HistoryEvent, turn: number, inside: readonly string[]): Step => {
    const step: Step = { event, turn, inside };
    outline.positions[event.index] = outline.steps.length;
    if (event.result) outline.positions[event.result.index] = outline.steps.length;
    outline.counts[event.kind] = (outline.counts[event.kind] ?? 0) + 1;
    outline.steps.push(step);
    return step;
  };
  const take = (agent: string | null): HistoryEvent[] => {
    const events = waiting.get(agent)?.filter((event) => !folded(event)) ?? [];
    waiting.delete(agent);
    return events;
  };
  const nest = (step: Step, agent: string, events: HistoryEvent[]): void => {
    const [start, inside] = [outline.steps.length, [...step.inside, agent]];
    for (const event of events) walk(event, step.turn, inside);
    if (events.length > 0) step.holds = { agent, steps: outline.steps.length - start };
  };
  const walk = (event: HistoryEvent, turn: number, inside: readonly string[]): Step => {
    const step = add(event, turn, inside);
    if (event.spawned !== undefined) nest(step, event.spawned, take(event.spawned));
    return step;
  };
  /** A subagent that no call accounts for hangs from its own first event. */
  const adopt = (agent: string, turn: number): void => {
    const [first, ...rest] = take(agent);
    if (first) nest(add(first, turn, []), agent, rest);
  };

  const main = take(null);
  const started = new Set(history.events.flatMap(({ spawned }) => spawned ?? []));
  const strays = [...waiting]
    .flatMap(([agent, [first]]) =>
      agent === null || started.has(agent) ? [] : { agent, time: first?.time ?? Number.MAX_VALUE },
    )
    .sort((a, b) => b.time - a.time);
  let turn = 0;
  let lastReply: number | null = null;
  for (const event of main) {
    for (let stray = strays.at(-1); stray && stray.time < (event.time ?? 0); stray = strays.at(-1)) {
      adopt(stray.agent, turn);
      strays.pop();
    }
    turn = event.turn;
    const step = walk(event, turn, []);
    if (event.kind === 'prompt' && event.time && lastReply) step.pause = event.time - lastReply;
    if (event.response !== undefined || event.kind === 'prompt') lastReply = event.result?.time ?? event.time;
  }
  for (const agent of [...strays.reverse().map((stray) => stray.agent), ...waiting.keys()])
    if (agent !== null) adopt(agent, turn);
  return outline;
}
