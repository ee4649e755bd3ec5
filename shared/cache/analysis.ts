import type { Session } from '#shared/context/types.ts';
import { type Analysis, type Finding, raise } from '#shared/findings/finding.ts';
import { formatDollars, formatDuration, formatTokens, plural } from '#shared/format.ts';
import type { Loss } from './breaks.ts';
import { explain, longerLifetimeHelps } from './explain.ts';
import { type CacheFacts, pack } from './facts.ts';
import { type Account, ledgerOf } from './ledger.ts';
import { isClaude } from './models.ts';
import { costOfRecomputing, PRICE_OVERRIDES, type PriceList, type PriceOverride, priceList } from './prices.ts';
import { chargeOf } from './spend.ts';
import { hasExpired, pauseBefore, type Step, wasResumed } from './steps.ts';
import type { Cause } from './types.ts';
import { withLifetime } from './what-if.ts';

/** Claude Code's own measure of a miss. Anything less is no finding. */
const MISS = { share: 0.05, tokens: 2000 };

/** A warning needs an avoidable loss of this many dollars. */
const WARNING_COST = 0.5;

/** For ranking a model without a price: what writing a token costs beyond reading it, on a mid-priced one. */
const NOMINAL_COST_PER_TOKEN = 5 / 1e6;

const HEADLINES: Record<Cause, (step: Step) => string> = {
  compaction: () => 'A compaction rebuilt the cache',
  'model-changed': ({ request }) => `Switching to ${request.response.model} lost the cache`,
  'tools-changed': () => 'A change of tools broke the cache',
  'system-changed': () => 'A change to the system prompt broke the cache',
  'messages-changed': () => 'A change to an earlier message broke the cache',
  'settings-changed': () => 'A change of effort, thinking or speed broke the cache',
  'ttl-expired': (step) => `The cache expired in a pause of ${formatDuration(pauseBefore(step))}`,
  'lookback-exceeded': () => 'Too many blocks at once put the cache out of reach',
  restarted: () => 'Restarting Claude Code lost the cache',
  'write-pending': () => 'The last cache write was not yet readable',
  unexplained: () => 'The cache broke for a reason that the log does not show',
};

interface Miss {
  step: Step;
  loss: Loss;
  cost: number | null;
  /** What the user could have saved, in dollars. */
  avoidable: number;
  /** Replaces the usual wording. */
  words?: Pick<Finding, 'title' | 'advice'>;
}

/** Whether something that the user did, and could have done otherwise, lost a cache that was still alive. */
function wasChosen(step: Step, { cause, witness }: Loss): boolean {
  if (hasExpired(step) || witness === 'pattern') return false;
  if (cause === 'model-changed' || cause === 'settings-changed') return true;
  // Claude Code also changes its tools and system prompt unasked.
  const shown = witness === 'records' || wasResumed(step) || step.signs.has('tool-list');
  return (cause === 'tools-changed' || cause === 'system-changed') && shown;
}

function missOf({ step, loss, bill }: Account, prices: PriceList): Miss[] {
  if (!loss || loss.expected || !isClaude(bill.model)) return [];
  if (loss.recomputed < MISS.tokens || loss.recomputed <= (step.previous?.outcome.cached ?? 0) * MISS.share) return [];
  const cost = costOfRecomputing(bill, loss.recomputed, prices);
  return [
    { step, loss, cost, avoidable: wasChosen(step, loss) ? (cost ?? loss.recomputed * NOMINAL_COST_PER_TOKEN) : 0 },
  ];
}

/** A pause is no mistake. Only where the longer lifetime would have paid for itself does the dearest one carry that saving. */
function weighPauses(session: Session, misses: Miss[], prices: PriceList): void {
  const pauses = misses.filter(
    ({ step, loss }) => loss.cause === 'ttl-expired' && step.request.agent === null && longerLifetimeHelps(step),
  );
  const [dearest] = pauses.toSorted((a, b) => b.loss.recomputed - a.loss.recomputed);
  if (!dearest) return;
  const { recorded, changed } = withLifetime(session, null, '1h', prices);
  const saving = (recorded.cost ?? 0) - (changed.cost ?? 0);
  if (saving <= 0) return;
  dearest.avoidable = saving;
  const when =
    pauses.length > 1 ? plural(pauses.length, 'pause') : `a pause of ${formatDuration(pauseBefore(dearest.step))}`;
  dearest.words = {
    title: `The 5-minute cache expired in ${when}; the 1-hour cache would have saved ${formatDollars(saving)} at list prices.`,
    advice: 'If such pauses are usual, set promptCacheTtl to 1h. The saving allows for its dearer writes.',
  };
}

/** 50 at a dollar, and 15 more for each tenfold. */
const weightOf = (dollars: number): number => Math.min(90, Math.max(1, 50 + 15 * Math.log10(dollars)));

/** A loss that was hard to avoid ranks as this share of its cost. */
const UNAVOIDABLE_SHARE = 0.02;

function findingOf(session: Session, { step, loss, cost, avoidable, words }: Miss): Finding {
  const { request, previous } = step;
  const told = explain(step, loss);
  const price = cost === null ? '' : `, for ${formatDollars(cost)} more at list prices`;
  const hints = told.hints.length > 0 ? ` Hints: ${told.hints.join(' ')}` : '';
  const spent = cost ?? loss.recomputed * NOMINAL_COST_PER_TOKEN;
  return raise(session, {
    kind: 'cache-break',
    key: request.id,
    severity: avoidable >= WARNING_COST ? 'warning' : 'note',
    title: `${HEADLINES[loss.cause](step)}: ${formatTokens(loss.recomputed)} tokens were computed again${price}.`,
    detail: `${told.explanation}${hints}`,
    advice:
      told.advice ||
      'Nothing in the log points to a change on your side. If it recurs, compare what comes just before each break.',
    evidence: loss.evidence,
    events: [request, previous?.request].flatMap((of) => of?.response.events.slice(0, 1) ?? []),
    weight: weightOf(Math.max(avoidable, spent * UNAVOIDABLE_SHARE)),
    view: 'cache',
    ...words,
  });
}

export const analyseCache: Analysis<CacheFacts> = (session, saved) => {
  const prices = priceList(saved<PriceOverride>(PRICE_OVERRIDES));
  const ledger = ledgerOf(session);
  const misses = ledger.flatMap((account) => missOf(account, prices));
  weighPauses(session, misses, prices);
  return { findings: misses.map((miss) => findingOf(session, miss)), facts: pack(ledger.map(chargeOf)) };
};
