import type { Documents } from '#electron/archive/types.ts';
import type { ServiceContext } from '#electron/service/types.ts';
import type { PriceRow } from '#shared/api/cache.ts';
import { unpack } from '#shared/cache/facts.ts';
import { modelKey } from '#shared/cache/models.ts';
import { PRICE_OVERRIDES, type PriceList, type PriceOverride, priceList, priceNotes } from '#shared/cache/prices.ts';
import type { Rates } from '#shared/cache/types.ts';
import { formatDate } from '#shared/format.ts';

const overridesOf = (context: ServiceContext): Documents<PriceOverride> => context.documents(PRICE_OVERRIDES);

export const pricesOf = (context: ServiceContext): PriceList => priceList(overridesOf(context).list());

/** Models met without a price come first, then the rest of those met. */
export function priceRows(context: ServiceContext): PriceRow[] {
  const prices = pricesOf(context);
  const overridden = new Set(
    overridesOf(context)
      .list()
      .map(({ key }) => key),
  );
  const used = new Set([...context.sessions.facts('cache').values()].flatMap(({ models }) => models));
  const rank = (model: string): number => (prices.has(model) ? (used.has(model) ? 1 : 2) : 0);
  return [...new Set([...prices.keys(), ...used])]
    .sort((a, b) => rank(a) - rank(b))
    .map((model) => {
      const price = prices.get(model);
      return {
        model,
        rates: price?.rates ?? null,
        asOf: price?.asOf ?? null,
        used: used.has(model),
        overridden: overridden.has(model),
        notes: price ? priceNotes(price) : [],
      };
    });
}

export function setPrice(context: ServiceContext, model: string, rates: Rates | null): void {
  const key = modelKey(model);
  if (rates) overridesOf(context).put(key, { rates, asOf: formatDate(Date.now()) });
  else overridesOf(context).delete(key);
  // Totals are priced when asked for. Only findings hold money, and only a break raises one.
  for (const [session, facts] of context.sessions.facts('cache')) {
    if (facts.models.includes(key) && unpack(facts).some(({ loss }) => loss)) context.sessions.invalidate(session);
  }
}
