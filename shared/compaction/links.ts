import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import type { EventLink } from './types.ts';

export const linkTo = (event: HistoryEvent, label: string = event.call?.label || event.label): EventLink => ({
  event: event.id,
  label: label || event.name || event.kind,
  turn: event.turn,
  source: event.source,
});

/** The event itself, or for a subagent's, the call in the main conversation that led to it. */
export function inMainConversation(history: History, event: HistoryEvent): HistoryEvent {
  let place = event;
  // Bounded, since a damaged log can make two agents start each other.
  for (let depth = 0; place.agent !== null && depth < history.agents.size; depth++) {
    place = history.agents.get(place.agent)?.call ?? place;
  }
  return place;
}

/** Whether `event` happened after `other`, in one conversation or across two. */
export function isLater(history: History, event: HistoryEvent, other: HistoryEvent): boolean {
  if (event.agent === other.agent) return event.index > other.index;
  const [a, b] = [inMainConversation(history, event), inMainConversation(history, other)];
  return a.agent === b.agent && a !== b ? a.index > b.index : (event.time ?? 0) > (other.time ?? 0);
}
