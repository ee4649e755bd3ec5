import { z } from 'zod';
import type { Series } from '#shared/context/chart.ts';
import type { CategoryChange } from '#shared/context/comparison.ts';
import { type ItemInfo, ORDERS, type Row } from '#shared/context/listing.ts';
import type { RequestInfo } from '#shared/context/requests.ts';
import type { SubagentYield } from '#shared/context/subagent-yield.ts';
import type { Waste } from '#shared/context/waste.ts';
import { method } from './method.ts';

export interface ContextSummary extends RequestInfo {
  waste: Waste[];
}

export interface FullContext extends ContextSummary {
  items: (ItemInfo & { text: string })[];
}

export interface ItemDetail extends ItemInfo {
  text: string;
  /** As data URLs. */
  pictures: string[];
  /** The request that its size is for: the one asked about if that carried it, else the last that did. */
  request: RequestInfo;
  /** Null for the unrecorded remainder, whose content may differ from one request to the next. */
  carried: { first: RequestInfo; last: RequestInfo; requests: number } | null;
}

export interface ContextComparison {
  from: RequestInfo;
  to: RequestInfo;
  entered: Row[];
  left: Row[];
  kept: { count: number; tokens: number };
  categories: CategoryChange[];
}

const session = z.string();
/** A request's id or number; the main conversation's latest if absent. */
const at = z.string().nullish();

export const contextMethods = {
  'context.chart': method<Series[]>()({ session }),
  'context.summary': method<ContextSummary>()({ session, at }),
  /** Every item with its text. */
  'context.full': method<FullContext>()({ session, at }),
  /** `open` names the rows whose contents are wanted. `filter` keeps the items whose label or text holds it. */
  'context.rows': method<Row[]>()({
    session,
    at,
    order: z.enum(ORDERS),
    open: z.array(z.string()).optional(),
    filter: z.string().optional(),
  }),
  'context.item': method<ItemDetail>()({ session, at, id: z.string() }),
  /** Without `from`: against the request before, or against itself if there is none. */
  'context.compare': method<ContextComparison>()({ session, at, from: at }),
  'context.subagents': method<SubagentYield[]>()({ session }),
  'context.reading': method<Row[]>()({ session, agent: z.string() }),
};
