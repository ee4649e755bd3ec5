import type { ModelResponse } from '#shared/transcript/types.ts';
import { modelKey } from './models.ts';
import type { Rates } from './types.ts';

export interface Price {
  rates: Rates;
  /** The month or day that the rates hold for. */
  asOf: string;
  /** Replaces `rates` for a prompt of more than `above` tokens, cached ones included. */
  long?: { above: number; rates: Rates };
  /** Whether fast mode doubles every rate. If not, its price is unknown. */
  fast?: boolean;
}

/** The kind of saved document that holds the user's own price for a model, keyed by `modelKey`. */
export const PRICE_OVERRIDES = 'prices';

export type PriceOverride = Pick<Price, 'rates' | 'asOf'>;

export type PriceList = ReadonlyMap<string, Price>;

const FAST_FACTOR = 2;
const US_FACTOR = 1.1;

const rates = (input: number, write5m: number, write1h: number, read: number, output: number): Rates => ({
  input,
  write5m,
  write1h,
  read,
  output,
});

const asOf = '2026-11';

/** Anthropic's API list prices. */
const LISTED: [string[], Price][] = [
  [['fable-5-2', 'mythos-5-2'], { rates: rates(8, 10, 16, 0.2, 40), asOf, fast: true }],
  [['fable-5-1', 'mythos-5-1'], { rates: rates(10, 12.5, 20, 0.25, 50), asOf }],
  [['fable-5', 'mythos-5'], { rates: rates(10, 12.5, 20, 1, 50), asOf }],
  [['opus-5-5'], { rates: rates(4, 5, 8, 0.2, 20), asOf, fast: true }],
  [['opus-5', 'opus-4-8'], { rates: rates(5, 6.25, 10, 0.5, 25), asOf, fast: true }],
  [['opus-4-7', 'opus-4-6', 'opus-4-5'], { rates: rates(5, 6.25, 10, 0.5, 25), asOf }],
  [['opus-4-1', 'opus-4'], { rates: rates(15, 18.75, 30, 1.5, 75), asOf }],
  [['sonnet-5-5'], { rates: rates(2, 2.5, 4, 0.1, 10), asOf }],
  [['sonnet-5'], { rates: rates(2, 2.5, 4, 0.2, 10), asOf }],
  [['sonnet-4-6', 'sonnet-4-5', 'sonnet-4'], { rates: rates(3, 3.75, 6, 0.3, 15), asOf }],
  [
    ['haiku-5-5'],
    {
      rates: rates(0.1, 0.125, 0.2, 0.01, 0.5),
      asOf,
      long: { above: 100_000, rates: rates(0.5, 0.625, 1, 0.05, 2.5) },
    },
  ],
  [['haiku-4-5'], { rates: rates(1, 1.25, 2, 0.1, 5), asOf }],
  [['3-5-haiku'], { rates: rates(0.8, 1, 1.6, 0.08, 4), asOf: '2026-08' }],
];

export function priceList(overrides: readonly { key: string; value: PriceOverride }[]): PriceList {
  const list = new Map<string, Price>(
    LISTED.flatMap(([models, price]) => models.map((model) => [`claude-${model}`, price] as const)),
  );
  for (const { key, value } of overrides) list.set(key, { ...value, fast: list.get(key)?.fast });
  return list;
}

export const priceNotes = ({ long, fast }: Price): string[] => [
  ...(long ? [`Above ${long.above.toLocaleString('en-US')} tokens: ${Object.values(long.rates).join(' / ')}`] : []),
  ...(fast ? ['Fast mode doubles every rate'] : []),
];

/** What one response is billed for: tokens by rate, and what selects the rates. */
export interface Bill extends Record<keyof Rates, number> {
  /** A `modelKey`. */
  model: string;
  fast: boolean;
  /** Inference was kept in the United States. */
  us: boolean;
}

const promptOf = (bill: Bill): number => bill.input + bill.read + bill.write5m + bill.write1h;

export function priceOf({ model, fast }: Bill, prices: PriceList): Price | null {
  const price = prices.get(model);
  return price && (price.fast || !fast) ? price : null;
}

/** In US dollars; null without a price, and where no usage was reported. */
export function costOf(bill: Bill, prices: PriceList): number | null {
  const price = priceOf(bill, prices);
  if (!price || promptOf(bill) === 0) return null;
  const rate = price.long && promptOf(bill) > price.long.above ? price.long.rates : price.rates;
  const micros =
    bill.input * rate.input +
    bill.write5m * rate.write5m +
    bill.write1h * rate.write1h +
    bill.read * rate.read +
    bill.output * rate.output;
  return (micros / 1e6) * (bill.fast ? FAST_FACTOR : 1) * (bill.us ? US_FACTOR : 1);
}

/** What `tokens` of the prompt cost beyond reading them. Writes come first in a prompt, the longer lifetime leading. */
export function costOfRecomputing(bill: Bill, tokens: number, prices: PriceList): number | null {
  const write1h = Math.min(tokens, bill.write1h);
  const write5m = Math.min(tokens - write1h, bill.write5m);
  const paid = costOf(bill, prices);
  const ifRead = costOf(
    {
      ...bill,
      read: bill.read + tokens,
      write1h: bill.write1h - write1h,
      write5m: bill.write5m - write5m,
      input: bill.input - (tokens - write1h - write5m),
    },
    prices,
  );
  return paid === null || ifRead === null ? null : paid - ifRead;
}

export function billOf({ model, usage, speed, region }: ModelResponse): Bill {
  const write1h = usage.cacheWrite1h ?? 0;
  return {
    model: modelKey(model),
    fast: speed === 'fast',
    us: region === 'us',
    input: usage.input,
    read: usage.cacheRead ?? 0,
    write5m: Math.max(0, (usage.cacheWrite ?? 0) - write1h),
    write1h,
    output: usage.output,
  };
}
