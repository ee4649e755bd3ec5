import type { CacheBar } from '#shared/api/cache.ts';

/** Space before a bar, for the time in which nothing was sent. */
interface Pause {
  left: number;
  right: number;
  milliseconds: number;
  /** Where in it the previous request's entry expired; null if it lived. */
  expiry: number | null;
}

export interface Slot {
  bar: CacheBar;
  left: number;
  right: number;
  pause: Pause | null;
}

const BAR_WIDTH = { least: 3, most: 40 };

/** A shorter gap is the model or a tool at work, and takes no space. */
const PAUSE_MS = 45_000;

/** Pixels for each doubling of a pause. On a linear axis one night would crush a day's work into a line. */
const PIXELS_PER_DOUBLING = { least: 3, most: 20 };

/** Of a pause's width, so that an expiry by seconds can be seen. */
const LEAST_EXPIRED_SHARE = 0.25;

const clamp = (value: number, { least, most }: typeof BAR_WIDTH): number => Math.min(most, Math.max(least, value));

const doublings = (milliseconds: number): number =>
  milliseconds > PAUSE_MS ? Math.log2(1 + milliseconds / PAUSE_MS) : 0;

const gapBetween = (before: CacheBar | undefined, { time }: CacheBar): number =>
  before?.time == null || time === null ? 0 : time - before.time;

/** Fits the bars to `width` where it can, and otherwise runs past it. */
export function layOut(bars: readonly CacheBar[], width: number): Slot[] {
  const idle = bars.reduce((sum, bar, at) => sum + doublings(gapBetween(bars[at - 1], bar)), 0);
  const perDoubling = clamp(width / (bars.length + idle), PIXELS_PER_DOUBLING);
  const barWidth = clamp((width - idle * perDoubling) / bars.length, BAR_WIDTH);
  let right = 0;
  return bars.map((bar, at) => {
    const before = bars[at - 1];
    const milliseconds = gapBetween(before, bar);
    const start = right;
    const left = start + doublings(milliseconds) * perDoubling;
    const life = before?.expires == null || before.time === null ? null : before.expires - before.time;
    const latest = left - (left - start) * LEAST_EXPIRED_SHARE;
    const expiry =
      life !== null && life < milliseconds ? Math.min(latest, start + doublings(life) * perDoubling) : null;
    right = left + barWidth;
    return { bar, left, right, pause: left > start ? { left: start, right: left, milliseconds, expiry } : null };
  });
}

/** Keeps those that are at least `apart` pixels from every one kept before them. */
export function spaced<Item>(items: readonly Item[], position: (item: Item) => number, apart: number): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    if (kept.every((other) => Math.abs(position(other) - position(item)) >= apart)) kept.push(item);
  }
  return kept;
}
