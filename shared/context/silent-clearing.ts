import type { Item } from './types.ts';

/** A smaller fall is ordinary: a tool list that changed, or a reminder that was not sent again. */
const LEAST_SHRINK = { tokens: 10_000, share: 0.1 };

/** Claude Code clears the results of these tools, oldest first, and spares the latest few. */
const CLEARABLE = /^(?:Read|Bash|PowerShell|Grep|Glob|WebSearch|WebFetch|Edit|Write)$/;
const SPARED = 3;

export const isSilentShrink = (shortfall: number, previousTokens: number): boolean =>
  shortfall >= Math.max(LEAST_SHRINK.tokens, previousTokens * LEAST_SHRINK.share);

/** The results whose clearing would explain the fall; none if no such set does. */
export function likelyCleared(items: Item[], shortfall: number, tokensOf: (item: Item) => number): Set<Item> {
  const results = items.filter(
    (item) => item.event?.kind === 'result' && item.state !== 'cleared' && CLEARABLE.test(item.name ?? ''),
  );
  const cleared = new Set<Item>();
  let freed = 0;
  for (const item of results.slice(0, -SPARED)) {
    if (freed + tokensOf(item) / 2 > shortfall) break;
    cleared.add(item);
    freed += tokensOf(item);
  }
  return freed >= shortfall * 0.7 ? cleared : new Set();
}
