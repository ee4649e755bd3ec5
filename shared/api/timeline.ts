import type { HistoryEvent } from '#shared/transcript/types.ts';

/** An event as plain JSON: its call and its result are named by id. */
export type EventInfo = Omit<HistoryEvent, 'index' | 'origin' | 'call' | 'result'> & { call?: string; result?: string };

export const timelineMethods = {};
