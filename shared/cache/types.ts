import type { Category } from '#shared/context/types.ts';
import type { Evidence, Source } from '#shared/transcript/types.ts';

export const LIFETIMES = ['5m', '1h'] as const;

export type Lifetime = (typeof LIFETIMES)[number];

export const LIFETIME_MS: Record<Lifetime, number> = { '5m': 300_000, '1h': 3_600_000 };

export const LIFETIME_LABELS: Record<Lifetime, string> = { '5m': '5-minute', '1h': '1-hour' };

export const CAUSE_LABELS = {
  compaction: 'Compaction',
  'model-changed': 'Model changed',
  'tools-changed': 'Tools changed',
  'system-changed': 'System prompt changed',
  'messages-changed': 'Messages changed',
  'settings-changed': 'Settings changed',
  'ttl-expired': 'Cache expired',
  'lookback-exceeded': 'Look-back exceeded',
  restarted: 'Claude Code restarted',
  'write-pending': 'Last write not ready',
  unexplained: 'Unexplained',
} as const;

export type Cause = keyof typeof CAUSE_LABELS;

/** A request read less than the one before it had left in the cache. */
export interface CacheBreak {
  cause: Cause;
  evidence: Evidence;
  /** What happened and how we know, in plain sentences. */
  explanation: string;
  /** Weak signs seen just before it. They prove nothing. */
  hints: string[];
  /** What to do differently; empty where there is nothing to do. */
  advice: string;
  /** A compaction, a clearing or a rewind, whose rebuild is the price of the act. */
  expected: boolean;
  /** Tokens that had been cached and were not read. */
  lost: number;
  /** The part of the prompt that was paid for again; less than `lost` where the prompt shrank. */
  recomputed: number;
}

/** A sum of API list prices, in US dollars, with what it leaves out. */
export interface Spend {
  requests: number;
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** Of the requests that have a price; null when none has. */
  cost: number | null;
  breaks: number;
  recomputed: number;
  /** What the recomputed tokens cost beyond reading them; null when no break has a price. */
  breakCost: number | null;
  /** Requests left out of `cost`, and their models. */
  unpriced: number;
  unpricedModels: string[];
  /** Requests whose output count is a placeholder, so that their cost is too low. */
  placeholderOutputs: number;
}

export const COST_GROUPS = ['session', 'project', 'cause', 'model'] as const;

export const RATE_NAMES = ['input', 'write5m', 'write1h', 'read', 'output'] as const;

/** US dollars a million tokens. */
export type Rates = Record<(typeof RATE_NAMES)[number], number>;

export const RATE_LABELS: Record<keyof Rates, string> = {
  input: 'Input',
  write5m: '5m write',
  write1h: '1h write',
  read: 'Read',
  output: 'Output',
};

export interface PrefixBlock {
  /** The item's id. */
  id: string;
  label: string;
  category: Category;
  tokens: number;
  /** `dropped` is only in the previous request, and `new` only in the chosen one. */
  fate: 'kept' | 'recomputed' | 'new' | 'dropped';
  event: string | null;
  /** A cache breakpoint follows it. */
  breakpoint: boolean;
}

/** Where the cache stopped serving a request. */
export interface Divergence {
  /** Its position, the same in both lists of blocks. */
  block: number;
  /** Whether the blocks there differ in the log. If not, it is where the recorded read ends. */
  located: boolean;
  /** Whether `cache.changes` has anything to show. */
  comparable: boolean;
}

export interface Prefix {
  previous: PrefixBlock[];
  current: PrefixBlock[];
  divergence: Divergence | null;
  /** `recorded` with a request log; else where Claude Code is known to put them. */
  breakpoints: Evidence;
}

/** One block as two consecutive requests carried it. A side that lacks it is null. */
export interface BlockChange {
  label: string;
  section: 'parameters' | 'tools' | 'system' | 'messages';
  before: string | null;
  after: string | null;
  source: Source | null;
}

export interface Scenario {
  cacheRead: number;
  cacheWrite: number;
  cost: number | null;
}

export interface WhatIf {
  recorded: Scenario;
  changed: Scenario;
  /** Requests left out of both costs. */
  unpriced: number;
  /** Whether both costs are too low, for those or for placeholder output counts. */
  short: boolean;
}
