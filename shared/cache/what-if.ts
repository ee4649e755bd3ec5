import { REMAINDER } from '#shared/context/item-store.ts';
import type { ModelRequest, Session } from '#shared/context/types.ts';
import { UserError } from '#shared/user-error.ts';
import { type Account, hasPlaceholderOutput, ledgerOf } from './ledger.ts';
import { type Bill, costOf, type PriceList } from './prices.ts';
import { simulate, type Variation } from './simulator.ts';
import type { Step } from './steps.ts';
import type { Lifetime, Scenario, WhatIf } from './types.ts';

/**
 * The recorded read, moved only where the variation moves the simulated one.
 * So the simulator's own errors, and breaks that it cannot foresee, are on both sides of the comparison.
 */
function variedRead({ bill, prediction }: Account, simulated: number | null): number {
  if (simulated === null || prediction.read === null || simulated === prediction.read) return bill.read;
  const read = simulated < prediction.read ? Math.min(bill.read, simulated) : Math.max(bill.read, simulated);
  return Math.min(read, bill.read + bill.write5m + bill.write1h);
}

function rebill(bill: Bill, read: number, lifetime: Lifetime): Bill {
  const written = bill.read + bill.write5m + bill.write1h - read;
  return { ...bill, read, write5m: lifetime === '5m' ? written : 0, write1h: lifetime === '1h' ? written : 0 };
}

function scenarioOf(bills: Bill[], prices: PriceList): Scenario {
  const costs = bills.flatMap((bill) => costOf(bill, prices) ?? []);
  return {
    cacheRead: bills.reduce((sum, bill) => sum + bill.read, 0),
    cacheWrite: bills.reduce((sum, bill) => sum + bill.write5m + bill.write1h, 0),
    cost: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : null,
  };
}

/** One conversation as recorded, and as it would have been billed under the variation. */
function compare(session: Session, agent: string | null, variation: Variation, prices: PriceList): WhatIf {
  const ledger = ledgerOf(session);
  const varied = simulate(session.replay, ledger, variation);
  const accounts = ledger.filter(({ step }) => step.request.agent === agent);
  const changed = accounts.map((account) => {
    const { step, bill } = account;
    const read = variedRead(account, varied[step.request.index]?.prediction.read ?? null);
    const lifetime = variation.lifetime?.(step);
    return lifetime || read !== bill.read ? rebill(bill, read, lifetime ?? step.outcome.lifetime) : bill;
  });
  const recorded = accounts.map(({ bill }) => bill);
  const unpriced = recorded.filter((bill) => costOf(bill, prices) === null).length;
  const short = unpriced > 0 || accounts.some(({ step }) => hasPlaceholderOutput(step.request));
  return { recorded: scenarioOf(recorded, prices), changed: scenarioOf(changed, prices), unpriced, short };
}

export const withLifetime = (session: Session, agent: string | null, lifetime: Lifetime, prices: PriceList): WhatIf =>
  compare(session, agent, { lifetime: ({ request }) => (request.agent === agent ? lifetime : undefined) }, prices);

/** As if the block's text had changed, at the same length, just before `request`; if `repeated`, before each later one too. */
export function withRewrite(
  session: Session,
  request: ModelRequest,
  { block, repeated }: { block: string; repeated: boolean },
  prices: PriceList,
): WhatIf {
  const items = session.replay.items(request).map(({ item }) => item);
  const item = block.startsWith(REMAINDER.id) ? REMAINDER : items.find(({ id }) => id === block);
  if (!item) throw new UserError(`Request ${request.id} did not carry the block ${block}.`);
  // What the log lacks stands before every message, so rewriting it costs at least them all.
  const messages = items.filter(({ section }) => section === 'messages');
  const message = Math.max(0, messages.indexOf(item));

  const carriers = new Set<ModelRequest | null>();
  const rewritten = (step: Step): number | undefined => {
    const { head } = step.request;
    const carried = item.section === 'messages' ? step.keep > message : item === REMAINDER || head.includes(item);
    if (step.request !== request && !(repeated && carried && carriers.has(step.request.previous))) return undefined;
    carriers.add(step.request);
    return head.includes(item) ? head.indexOf(item) : head.length + message;
  };
  return compare(session, request.agent, { rewritten }, prices);
}
