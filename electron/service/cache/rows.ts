import type { CacheBar, PricedBreak, RequestRow } from '#shared/api/cache.ts';
import { explain } from '#shared/cache/explain.ts';
import { type Account, agrees, hasPlaceholderOutput } from '#shared/cache/ledger.ts';
import { costOf, costOfRecomputing, type PriceList } from '#shared/cache/prices.ts';
import { LIFETIME_MS } from '#shared/cache/types.ts';

export function pricedBreak({ step, loss, bill }: Account, prices: PriceList): PricedBreak | null {
  if (!loss) return null;
  const { id, index } = step.request;
  return { ...explain(step, loss), request: id, index, cost: costOfRecomputing(bill, loss.recomputed, prices) };
}

export function rowOf(account: Account, prices: PriceList): RequestRow {
  const { step, prediction, loss, bill } = account;
  const { id, index, agent, time, response } = step.request;
  const { input, cacheRead, cacheWrite, output } = response.usage;
  return {
    id,
    index,
    agent,
    model: response.model,
    time,
    source: response.events[0]?.source ?? null,
    usage: { input, cacheRead, cacheWrite, output },
    placeholderOutput: hasPlaceholderOutput(step.request),
    cost: costOf(bill, prices),
    cache: {
      simulatedRead: prediction.read,
      agrees: agrees(account),
      lifetime: step.outcome.lifetime,
      broke: loss !== null,
      cause: loss?.cause ?? null,
      break: pricedBreak(account, prices),
    },
  };
}

export function barOf(account: Account): CacheBar {
  const { request, outcome } = account.step;
  const { id, index, time, tokens } = request;
  const read = outcome.read ?? 0;
  const written = Math.min(request.response.usage.cacheWrite ?? 0, tokens - read);
  return {
    id,
    index,
    time,
    expires: time === null || outcome.cached === 0 ? null : time + LIFETIME_MS[outcome.lifetime],
    read,
    written,
    uncached: tokens - read - written,
    simulated: account.prediction.read,
    agrees: agrees(account),
  };
}
