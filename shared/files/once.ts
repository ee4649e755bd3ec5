import type { History, HistoryEvent } from '#shared/transcript/types.ts';

/** Reads an event at most once. Events outlive an append to their session, so a live one is not parsed again. */
export function oncePerEvent<Value>(read: (history: History, event: HistoryEvent) => Value): typeof read {
  const known = new WeakMap<HistoryEvent, Value>();
  return (history, event) => known.getOrInsertComputed(event, () => read(history, event));
}
