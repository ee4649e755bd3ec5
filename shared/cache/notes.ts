import { formatDollars, plural } from '#shared/format.ts';
import type { Spend } from './types.ts';

export const LIST_PRICE_NOTE =
  'Figures are API list prices, not what a subscription charges. Requests that the log omits, such as titles and summaries, are not counted.';

/** What a total leaves out, a sentence each. `copies` are the responses that forks copied. */
export function omissionsOf({ total, copies }: { total: Spend; copies: number }): string[] {
  const { unpriced, unpricedModels, placeholderOutputs } = total;
  const why =
    unpricedModels.length > 0 ? `no price is known for ${unpricedModels.join(', ')}` : 'no usage was reported';
  return [
    unpriced > 0 && `Leaves out ${plural(unpriced, 'request')}: ${why}.`,
    placeholderOutputs > 0 &&
      `Output is undercounted in ${plural(placeholderOutputs, 'request')}, logged with a placeholder count.`,
    copies > 0 && `Forked history counts once, where it began: ${plural(copies, 'copied response')} left out.`,
  ].filter((sentence) => sentence !== false);
}

/** `≥ $1.20` where requests or their output are left out. */
export const formatSpend = ({ cost, unpriced, placeholderOutputs }: Spend): string =>
  formatAtLeast(cost, unpriced + placeholderOutputs > 0);

export const formatAtLeast = (cost: number | null, short: boolean): string =>
  `${short && cost !== null ? '≥ ' : ''}${formatDollars(cost)}`;
