import { type Account, hasPlaceholderOutput } from './ledger.ts';
import { type Bill, costOf, costOfRecomputing, type PriceList, priceOf } from './prices.ts';
import type { Cause, Spend } from './types.ts';

/** All that totals need of one response. It holds no money, so a new price needs no new analysis. */
export interface Charge {
  /** The same in a fork's copy. */
  key: string;
  bill: Bill;
  placeholder: boolean;
  loss: { cause: Cause; recomputed: number } | null;
}

export function chargeOf({ step: { request }, bill, loss }: Account): Charge {
  // Some providers number their responses afresh in each session, so the id alone is not enough.
  const key = `${request.id.slice(-12)}${request.response.events[0]?.time?.toString(36)}`;
  const brief = loss && { cause: loss.cause, recomputed: loss.recomputed };
  return { key, bill, placeholder: hasPlaceholderOutput(request), loss: brief };
}

const add = (sum: number | null, amount: number | null): number | null => (amount === null ? sum : (sum ?? 0) + amount);

export function spendOf(charges: readonly Charge[], prices: PriceList): Spend {
  const unpricedModels = new Set<string>();
  const spend: Spend = {
    requests: charges.length,
    input: 0,
    cacheRead: 0,
    cacheWrite: 0,
    output: 0,
    cost: charges.length > 0 ? null : 0,
    breaks: 0,
    recomputed: 0,
    breakCost: null,
    unpriced: 0,
    unpricedModels: [],
    placeholderOutputs: 0,
  };
  for (const { bill, placeholder, loss } of charges) {
    const cost = costOf(bill, prices);
    spend.input += bill.input;
    spend.cacheRead += bill.read;
    spend.cacheWrite += bill.write5m + bill.write1h;
    spend.output += bill.output;
    spend.cost = add(spend.cost, cost);
    if (cost === null) spend.unpriced++;
    if (!priceOf(bill, prices)) unpricedModels.add(prices.has(bill.model) ? `${bill.model} in fast mode` : bill.model);
    if (placeholder) spend.placeholderOutputs++;
    if (!loss) continue;
    spend.breaks++;
    spend.recomputed += loss.recomputed;
    spend.breakCost = add(spend.breakCost, costOfRecomputing(bill, loss.recomputed, prices));
  }
  return { ...spend, breakCost: spend.breaks > 0 ? spend.breakCost : 0, unpricedModels: [...unpricedModels].sort() };
}
