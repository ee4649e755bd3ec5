import { plural } from '#shared/format.ts';
import type { Spend } from './types.ts';

/** What a total leaves out, a sentence each. */
export function omissionsOf({ unpriced, unpricedModels, placeholderOutputs }: Spend): string[] {
  const why =
    unpricedModels.length > 0 ? `no price is known for ${unpricedModels.join(', ')}` : 'no usage was reported';
  return [
    ...(unpriced > 0 ? [`Leaves out ${plural(unpriced, 'request')}: ${why}.`] : []),
    ...(placeholderOutputs > 0
      ? [`Output is undercounted in ${plural(placeholderOutputs, 'request')}, logged with a placeholder count.`]
      : []),
  ];
}

export const LIST_PRICE_NOTE =
  'Figures are API list prices, not what a subscription charges. Requests that the log omits, such as titles and summaries, are not counted.';
