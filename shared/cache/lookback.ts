import type { Item } from '#shared/context/types.ts';
import type { EventKind } from '#shared/transcript/types.ts';

/** How many positions before a breakpoint the service looks for an entry. */
export const LOOKBACK = 20;

const STANDING_ALONE: (EventKind | undefined)[] = [
  'prompt',
  'notification',
  'task',
  'reply',
  'thinking',
  'image',
  'summary',
];

function runOf({ event }: Item): string | null {
  if (event?.toolUseId !== undefined && event.response !== undefined) return 'calls';
  if (event?.kind === 'result') return 'results';
  return STANDING_ALONE.includes(event?.kind) ? null : 'attachments';
}

/** A run of tool calls, or of their results, counts as one position. So do attachments, which travel joined. */
export function positionsOf(items: readonly Item[]): number {
  let positions = 0;
  let last: string | null = null;
  for (const item of items) {
    const run = runOf(item);
    if (run === null || run !== last) positions++;
    last = run;
  }
  return positions;
}

/** Counted one by one, as the service has been seen to. Several items can be parts of one block. */
export const blockCount = (items: readonly Item[]): number => new Set(items.map((item) => item.event ?? item)).size;
