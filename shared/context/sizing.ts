import { REMAINDER } from './item-store.ts';
import { CATEGORIES, type Category, type Item, type SizedItem } from './types.ts';

const COLUMN = Object.fromEntries(CATEGORIES.map((category, index) => [category, index])) as Record<Category, number>;

/** Beyond these multiples of its estimate, growth is not the new items' doing. */
const PLAUSIBLE = { least: 0.3, most: 1.7, slack: 100 };

/** These models forget earlier thinking at each new prompt. */
export const DROPS_THINKING = /claude-3|haiku-4|(?:sonnet-4(?:-5)?|opus-4(?:-1)?)(?:-\d{8}|$)/;

export interface Size {
  tokens: number;
  totals: number[];
  /** The items' own sizes by category. They exceed `totals` when the prompt was smaller than its known parts. */
  known: number[];
  /** Thinking among the first so many messages' items no longer counts. */
  thinkingFrom: number;
}

export interface Growth {
  model: string;
  recorded: number | null;
  head: readonly Item[];
  /** The size of the request before; null for the first. */
  previous: Size | null;
  /** The items added, where all of `previous` was kept with the same head. */
  added: readonly Item[] | null;
  messages(): readonly Item[];
  length: number;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Gives each item its size once, from the recorded growth of the request that first carried it. */
export class Sizer {
  readonly #tokens = new Map<Item, number>();
  /** Recorded and estimated tokens so far, each led by a prior that says estimates are right. */
  readonly #seen = { recorded: 300, estimated: 300 };

  tokensOf(item: Item): number {
    return this.#tokens.get(item) ?? this.#expected(item.estimate);
  }

  /** How much smaller the prompt is than the one before plus what was added. */
  shortfall({ recorded, previous, added, model }: Growth): number {
    if (recorded === null || !previous || !added) return 0;
    const thinking = DROPS_THINKING.test(model) ? (previous.known[COLUMN.thinking] ?? 0) : 0;
    return previous.tokens - thinking - recorded;
  }

  size(growth: Growth): Size {
    const { recorded, previous, added, head } = growth;
    const grown = previous !== null && added !== null;
    const counted = grown ? added : [...growth.messages(), ...head];
    const known = grown ? [...previous.known] : CATEGORIES.map(() => 0);
    const size: Size = { tokens: 0, totals: [], known, thinkingFrom: grown ? previous.thinkingFrom : 0 };
    const dropsThinking = grown && this.#dropsThinking(growth, previous, added);
    if (dropsThinking) {
      known[COLUMN.thinking] = 0;
      size.thinkingFrom = growth.length;
    }
    const counts = (item: Item): boolean => !dropsThinking || item.category !== 'thinking';

    const fresh = counted.filter((item) => counts(item) && !this.#tokens.has(item));
    const settled = sum(known) + sum(counted.map((item) => (counts(item) && this.#tokens.get(item)) || 0));
    const carried = grown ? previous.tokens - sum(previous.known) : (previous?.totals[COLUMN.unrecorded] ?? 0);
    // With no head on record, a first prompt's size says nothing about its messages.
    const room = recorded === null || (!grown && head.length === 0) ? null : recorded - settled - carried;
    this.#share(fresh, room, grown);

    for (const item of counted)
      if (counts(item)) known[COLUMN[item.category]] = (known[COLUMN[item.category]] ?? 0) + this.tokensOf(item);
    size.tokens = recorded ?? sum(known) + Math.max(carried, 0);
    size.totals = apportion(known, Math.min(sum(known), size.tokens));
    size.totals[COLUMN.unrecorded] = size.tokens - sum(size.totals);
    return size;
  }

  items({ totals, thinkingFrom }: Size, head: readonly Item[], messages: readonly Item[]): SizedItem[] {
    const sized = [...head, ...messages].map((item, index) => {
      const dropped = item.category === 'thinking' && index - head.length < thinkingFrom;
      return { item, tokens: dropped ? 0 : this.tokensOf(item) };
    });
    for (const [category, group] of Map.groupBy(sized, ({ item }) => item.category)) {
      const shares = apportion(
        group.map(({ tokens }) => tokens),
        totals[COLUMN[category]] ?? 0,
      );
      for (const [index, entry] of group.entries()) entry.tokens = shares[index] ?? 0;
    }
    const remainder = totals[COLUMN.unrecorded] ?? 0;
    return remainder > 0 ? [{ item: REMAINDER, tokens: remainder }, ...sized] : sized;
  }

  #expected(estimate: number): number {
    return Math.round((estimate * this.#seen.recorded) / this.#seen.estimated);
  }

  #dropsThinking({ model, recorded }: Growth, previous: Size, added: readonly Item[]): boolean {
    if (recorded === null || !DROPS_THINKING.test(model) || !added.some((item) => item.event?.kind === 'prompt'))
      return false;
    const tokens = (items: readonly Item[]): number => sum(items.map((item) => this.tokensOf(item)));
    const thinking =
      (previous.known[COLUMN.thinking] ?? 0) + tokens(added.filter((item) => item.category === 'thinking'));
    return thinking > 0 && recorded < previous.tokens + tokens(added) - thinking / 2;
  }

  #share(fresh: Item[], room: number | null, teaches: boolean): void {
    const estimates = fresh.map((item) => item.estimate);
    const estimated = sum(estimates);
    const expected = this.#expected(estimated);
    const fits = room !== null && room > 0 && room <= Math.max(expected, estimated) * PLAUSIBLE.most + PLAUSIBLE.slack;
    const plausible = fits && (room >= estimated * PLAUSIBLE.least || estimated - room < 3 * PLAUSIBLE.slack);
    if (plausible && teaches) {
      this.#seen.recorded += room;
      this.#seen.estimated += estimated;
    }
    const shares = apportion(estimates, plausible ? room : expected);
    for (const [index, item] of fresh.entries()) this.#tokens.set(item, shares[index] ?? 0);
  }
}

/** Whole numbers in the proportion of `weights` that add up to `total` exactly. */
function apportion(weights: readonly number[], total: number): number[] {
  const scale = total / (sum(weights) || 1);
  let reached = 0;
  let given = 0;
  return weights.map((weight) => {
    reached += weight;
    const share = Math.round(reached * scale) - given;
    given += share;
    return share;
  });
}
