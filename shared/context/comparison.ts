import { heaviestFirst, sumTokens } from './listing.ts';
import { CATEGORIES, type Category, type ModelRequest, type Session, type SizedItem } from './types.ts';

export interface CategoryChange {
  category: Category;
  before: number;
  after: number;
}

export interface Comparison {
  /** Heaviest first. The unrecorded remainder is in neither: what it holds is unknown. */
  entered: SizedItem[];
  left: SizedItem[];
  kept: { count: number; tokens: number };
  /** Those whose size changed. */
  categories: CategoryChange[];
}

export function compareRequests({ replay }: Session, from: ModelRequest, to: ModelRequest): Comparison {
  const known = (request: ModelRequest): SizedItem[] =>
    replay.items(request).filter(({ item }) => item.category !== 'unrecorded');
  const [before, after] = [known(from), known(to)];
  const [was, is] = [new Set(before.map(({ item }) => item)), new Set(after.map(({ item }) => item))];
  const kept = after.filter(({ item }) => was.has(item));
  return {
    entered: heaviestFirst(after.filter(({ item }) => !was.has(item))),
    left: heaviestFirst(before.filter(({ item }) => !is.has(item))),
    kept: { count: kept.length, tokens: sumTokens(kept) },
    categories: CATEGORIES.map((category, at) => ({
      category,
      before: from.totals[at] ?? 0,
      after: to.totals[at] ?? 0,
    })).filter((change) => change.before !== change.after),
  };
}
