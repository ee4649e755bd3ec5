import type { RequestDetail } from '#shared/api/cache.ts';
import type { Prefix, PrefixBlock } from '#shared/cache/types.ts';

export type Fate = PrefixBlock['fate'];

export interface Span {
  left: number;
  right: number;
}

export type Placed = PrefixBlock & Span;

/** Blocks that both requests carried in one run, and where the run lies in each. */
export interface Ribbon {
  fate: Fate;
  from: Span;
  to: Span;
}

export const tokensOf = (blocks: readonly PrefixBlock[]): number => blocks.reduce((sum, { tokens }) => sum + tokens, 0);

export function place(blocks: readonly PrefixBlock[], pixelsPerToken: number): Placed[] {
  let right = 0;
  return blocks.map((block) => {
    const left = right;
    right += block.tokens * pixelsPerToken;
    return { ...block, left, right };
  });
}

export function ribbonsOf(previous: readonly Placed[], current: readonly Placed[]): Ribbon[] {
  const positions = new Map(previous.map(({ id }, at) => [id, at]));
  const ribbons: Ribbon[] = [];
  let last = Number.NaN;
  for (const { id, fate, left, right } of current) {
    const at = positions.get(id) ?? Number.NaN;
    const [was, open] = [previous[at], ribbons.at(-1)];
    if (was && open?.fate === fate && at === last + 1) {
      open.from.right = was.right;
      open.to.right = right;
    } else if (was) {
      ribbons.push({ fate, from: { left: was.left, right: was.right }, to: { left, right } });
    }
    last = at;
  }
  return ribbons;
}

/** Consecutive blocks of one fate. */
export function runsOf(blocks: readonly Placed[]): (Span & { fate: Fate })[] {
  const runs: (Span & { fate: Fate })[] = [];
  for (const { fate, left, right } of blocks) {
    const open = runs.at(-1);
    if (open?.fate === fate) open.right = right;
    else runs.push({ fate, left, right });
  }
  return runs;
}

/** The stretch to magnify: the last kept block and what follows it, or the blocks around a divergence. */
export function lensRange({ current, divergence }: Prefix, room: number): [start: number, end: number] {
  const firstUnread = current.findIndex(({ fate }) => fate !== 'kept');
  const edge = divergence?.block ?? (firstUnread < 0 ? current.length : firstUnread);
  const start = Math.max(0, Math.min(edge - 1, current.length - 2));
  return [start, Math.min(current.length, start + room)];
}

/** Tokens by fate, as recorded. Only where blocks were dropped are the unread ones shared out by estimate. */
export function tallyOf({ prefix: { previous, current }, usage, cache }: RequestDetail): Record<Fate, number> {
  const of = (blocks: PrefixBlock[], fate: Fate): number => tokensOf(blocks.filter((block) => block.fate === fate));
  const [read, dropped] = [usage.cacheRead ?? 0, of(previous, 'dropped')];
  const unread = Math.max(0, tokensOf(current) - read);
  const estimated = of(current, 'recomputed') > 0 ? Math.max(0, unread - of(current, 'new')) : 0;
  const recomputed = cache.break && dropped === 0 ? cache.break.recomputed : estimated;
  return { kept: read, recomputed, new: unread - recomputed, dropped };
}
