import { LIGHT_WORDS } from '#shared/compaction/language/glossary.ts';
import { senseOf, type Term, termsOf } from '#shared/compaction/language/terms.ts';
import { hasHan, squash } from '#shared/compaction/language/text.ts';
import type { Wording } from './alteration.ts';
import type { Passage } from './passages.ts';

/** How a passage compares with a rule. */
export interface Match {
  passage: Passage;
  /** The share of the rule's words that the passage has, from 0 to 1. */
  coverage: number;
  /** The same for its best-covered clause. */
  clauseCoverage: number;
  shared: Term[];
  /** The rule is a ban, and the passage bans nothing of it. */
  lacksBan: boolean;
  rank: number;
}

const light = new Set(LIGHT_WORDS.split(' ').map(senseOf));

function weightOf({ kind, sense }: Term): number {
  if (kind === 'name') return 1.5;
  return sense.length === 1 || light.has(sense) ? 0.5 : 1;
}

export const totalWeight = (terms: Term[]): number => terms.reduce((sum, term) => sum + weightOf(term), 0);

const wordsOf = ({ terms }: Wording): Term[] => terms.filter(({ kind }) => kind !== 'number');

/** An aside in brackets explains a rule; unless it has a figure, the rule stands without it. */
export function wordingOf(quote: string): Wording {
  const text = quote.replace(/\s\((?![^()]*\b\d)[^()]*\)|（(?![^（）]*\b\d)[^（）]*）/g, '');
  return { text, terms: termsOf(text) };
}

/** How much of the rule's wording another text shares, from 0 to 1. */
export const overlap = (rule: Wording, other: Wording): number =>
  totalWeight(wordsOf(rule).filter((term) => other.terms.some(({ sense }) => sense === term.sense))) /
  (totalWeight(wordsOf(rule)) || 1);

/** In any inflection or synonym, inside a compound, or spelled out. */
export function mentions(passage: Passage, term: Term): boolean {
  if (passage.terms.some(({ sense }) => sense === term.sense)) return true;
  if (term.kind === 'number') return false;
  if (hasHan(term.text)) return term.text.length > 1 && passage.squashed.includes(term.text);
  if (term.sense.length > 4 && passage.squashed.includes(squash(term.sense))) return true;
  const isAcronym = /^[A-Z]{3,5}s?$/.test(term.text);
  return isAcronym && (passage.text.match(/\b[a-z]/gi) ?? []).join('').toLowerCase().includes(term.sense);
}

/** The passages that share any word with the rule, likeliest restatement first. */
export function matchesOf(rule: Wording, passages: Passage[]): Match[] {
  const words = wordsOf(rule);
  const clauses = [...Map.groupBy(words, (term) => term.clause).values()].filter((clause) => totalWeight(clause) >= 2);
  const matches = passages.flatMap((passage): Match | [] => {
    const shared = words.filter((term) => mentions(passage, term));
    if (shared.length === 0) return [];
    const share = (among: Term[]): number =>
      totalWeight(among.filter((term) => shared.includes(term))) / totalWeight(among);
    const coverage = share(words);
    const hasFigure = rule.terms.some((term) => term.kind === 'number' && mentions(passage, term));
    const bans = shared.some((term) => term.negated) && passage.terms.some((term) => term.negated);
    return {
      passage,
      coverage,
      clauseCoverage: Math.max(coverage, ...clauses.map(share)),
      shared,
      lacksBan: rule.terms[0]?.negated === true && !bans,
      rank: coverage + (passage.prescribes ? 0.2 : 0) - (passage.narrates ? 0.25 : 0) + (hasFigure ? 0.2 : 0),
    };
  });
  return matches.sort((a, b) => b.rank - a.rank);
}
