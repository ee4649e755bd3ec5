import { z } from 'zod';
import type { BlockChange, CacheBreak, Cause, Lifetime, Prefix, Rates, Spend, WhatIf } from '#shared/cache/types.ts';
import { COST_GROUPS, LIFETIMES } from '#shared/cache/types.ts';
import type { Source } from '#shared/transcript/types.ts';
import { method } from './method.ts';

export interface CacheBand {
  /** By `ModelRequest.index`: the percentage of the prompt read from the cache; null where no figures are reported. */
  read: (number | null)[];
  breaks: { index: number; request: string; cause: Cause; expected: boolean }[];
}

export interface PricedBreak extends CacheBreak {
  request: string;
  index: number;
  /** What the recomputed tokens cost beyond reading them; null without a price. */
  cost: number | null;
}

export interface RequestRow {
  id: string;
  index: number;
  agent: string | null;
  model: string;
  time: number | null;
  source: Source | null;
  usage: { input: number; cacheRead: number | null; cacheWrite: number | null; output: number };
  /** The output count is a streaming placeholder, so `cost` is too low. */
  placeholderOutput: boolean;
  /** US dollars at API list prices; null without a price. */
  cost: number | null;
  cache: {
    /** Null where the provider has reported no cache figures. */
    simulatedRead: number | null;
    /** Whether the simulated read is within 1% of the recorded one; null where either is unknown. */
    agrees: boolean | null;
    lifetime: Lifetime;
    broke: boolean;
    cause: Cause | null;
    break: PricedBreak | null;
  };
}

/** One request of a conversation's chart. */
export interface CacheBar {
  id: string;
  index: number;
  time: number | null;
  /** When what it cached would expire. */
  expires: number | null;
  read: number;
  written: number;
  uncached: number;
  simulated: number | null;
  agrees: boolean | null;
}

export interface CacheOverview {
  /** Each with its last request, in the order they began. */
  conversations: { agent: string | null; label: string; last: string }[];
  /** The session's last request. */
  latest: string | null;
  /** False where the provider reported no cache figures for the conversation asked for. */
  reported: boolean;
  /** This and `breaks` are of the conversation asked for. */
  bars: CacheBar[];
  breaks: PricedBreak[];
  /** The lifetimes that some of its requests did not have. */
  alternatives: Lifetime[];
  /** The whole session, subagents included, without what it copied from the session it was forked from. */
  spend: Spend;
}

export interface RequestDetail extends RequestRow {
  previous: { id: string; index: number; model: string; idleMs: number | null } | null;
  /** The first event of its response. */
  event: string | null;
  /** Why the simulator expected what it did. */
  reasoning: string;
  /** How the recorded read departs from it; null where they agree. */
  disagreement: string | null;
  prefix: Prefix;
}

export interface CostRow extends Spend {
  /** A session id, a project's folder, a cause or a model. */
  key: string;
  label: string;
}

export interface CostReport {
  /** The dearest first. By cause, a row holds only the requests that broke. */
  rows: CostRow[];
  total: Spend;
  /** Responses that forks copied, counted once in `total`. */
  copies: number;
  /** Sessions not yet analysed, and so left out. */
  pending: number;
}

export interface PriceRow {
  model: string;
  /** Null for a model that was met in a session and has no price. */
  rates: Rates | null;
  /** The month or day that the rates hold for. */
  asOf: string | null;
  /** Met in a session. */
  used: boolean;
  overridden: boolean;
  /** Rules that change the rates for some requests. */
  notes: string[];
}

export type CostGroup = (typeof COST_GROUPS)[number];

const rate = z.number().nonnegative();
const session = z.string();
const request = z.string();

const change = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('lifetime'), agent: z.string().nullable(), lifetime: z.enum(LIFETIMES) }),
  /** The block is rewritten just before `request`, and with `repeated` before each later one too. */
  z.object({ kind: z.literal('rewrite'), request, block: z.string(), repeated: z.boolean() }),
]);

export const cacheMethods = {
  /** For the overview strip. */
  'cache.band': method<CacheBand>()({ session }),
  /** In order, subagents included. */
  'cache.requests': method<RequestRow[]>()({ session }),
  'cache.overview': method<CacheOverview>()({ session, agent: z.string().nullable() }),
  'cache.request': method<RequestDetail>()({ session, request }),
  /** The blocks that differ from the previous request's, the first divergence first. */
  'cache.changes': method<BlockChange[]>()({ session, request }),
  'cache.whatIf': method<WhatIf>()({ session, change }),
  /** Across sessions, or within one `session` or `project`. */
  'cache.costs': method<CostReport>()({
    by: z.enum(COST_GROUPS),
    session: session.optional(),
    project: z.string().optional(),
  }),
  'cache.prices': method<PriceRow[]>()({}),
  /** Null `rates` removes the override. */
  'cache.setPrice': method<PriceRow[]>()({
    model: z.string().trim().min(1),
    rates: z.object({ input: rate, write5m: rate, write1h: rate, read: rate, output: rate }).nullable(),
  }),
};
