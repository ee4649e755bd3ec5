import type { Item } from './types.ts';

/** A smaller fall is ordinary: a tool list that changed, or a reminder that was not sent again. */
const LEAST_SHRINK = { tokens: 10_000, share: 0.1 };

/** Claude Code clears the results of these tools, oldest first, and spares the latest few. */
const CLEARABLE = /^(?:Read|Bash|PowerShell|Grep|Glob|WebSearch|WebFetch|Edit|Write)$/;
const SPARED = 3;

/** How far the size of what is thought to be gone may be from the fall. */
const TOLERANCE = 0.3;
const TINY = 0.01;

export const isLargeFall = (fall: number, previousTokens: number): boolean =>
  fall >= Math.max(LEAST_SHRINK.tokens, previousTokens * LEAST_SHRINK.share);

/** The items whose loss would explain a fall: all thinking, at a new prompt, or the oldest results. None if neither does. */
export function likelyLost(items: Item[], fall: number, tokensOf: (item: Item) => number): Set<Item> {
  const explains = (lost: Item[]): boolean =>
    Math.abs(lost.reduce((total, item) => total + tokensOf(item), 0) - fall) <= fall * TOLERANCE;

  const thinking = items.filter(({ category }) => category === 'thinking');
  const startsTurn =
    items.findLast(({ category }) => category === 'prompt' || category === 'tool')?.category === 'prompt';
  if (startsTurn && explains(thinking)) return new Set(thinking);

  const results = items.filter(
    ({ event, state, name = '' }) => event?.kind === 'result' && state !== 'cleared' && CLEARABLE.test(name),
  );
  const cleared: Item[] = [];
  let freed = 0;
  for (const item of results.slice(0, -SPARED)) {
    if (freed + tokensOf(item) / 2 > fall) break;
    cleared.push(item);
    freed += tokensOf(item);
  }
  // Clearing stops at the result that frees enough, which a tiny one seldom is.
  cleared.length = cleared.findLastIndex((item) => tokensOf(item) > fall * TINY) + 1 || cleared.length;
  return new Set(explains(cleared) ? cleared : []);
}
