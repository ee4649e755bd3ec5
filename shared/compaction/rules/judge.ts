import { FAMILIES, LIGHT_WORDS } from '#shared/compaction/language/glossary.ts';
import { senseOf, type Term, termsOf } from '#shared/compaction/language/terms.ts';
import { fold, hasHan, squash } from '#shared/compaction/language/text.ts';
import type { Verdict } from '#shared/compaction/types.ts';
import { contradiction, isHedged, type Wording } from './alteration.ts';
import type { Passage, Reading } from './passages.ts';

export interface Judgement {
  verdict: Verdict;
  reason: string;
  /** The words leave little room for another reading. */
  certain: boolean;
  /** The share of the rule's words in `passage`. */
  closeness: number;
  /** The closest passage, where one is close. */
  passage: string | null;
}

interface Match {
  passage: Passage;
  /** The share of the rule's words that the passage has, from 0 to 1. */
  coverage: number;
  /** Its best-covered clause's. */
  clauseCoverage: number;
  shared: Term[];
  rank: number;
}

/** Shares of a rule's words: nearly all of them, enough for a paraphrase, enough to be on its subject. */
const RESTATED = 0.75;
const PARAPHRASED = 0.33;
const TOUCHED = 0.2;

/** Among so few prescriptive passages, one shared word is seldom chance. */
const FEW_RULES = 10;

const families = FAMILIES.map(({ broad, narrow }) => ({
  broad: broad.split(' ').map(senseOf),
  narrow: narrow.split(' ').map(senseOf),
}));

/** An aside in brackets explains a rule; unless it has a figure, the rule stands without it. */
const withoutAsides = (quote: string): string => quote.replace(/\s[(][^()\d]*[)]|（[^（）\d]*）/g, '');

export function wordingOf(quote: string): Wording {
  const text = withoutAsides(quote);
  return { text, terms: termsOf(text) };
}

const light = new Set(LIGHT_WORDS.split(' ').map(senseOf));

function weightOf({ kind, sense }: Term): number {
  if (kind === 'name') return 1.5;
  return sense.length === 1 || light.has(sense) ? 0.5 : 1;
}

const total = (terms: Term[]): number => terms.reduce((sum, term) => sum + weightOf(term), 0);

function mentions(passage: Passage, term: Term): boolean {
  if (passage.terms.some(({ sense }) => sense === term.sense)) return true;
  if (term.kind === 'number') return false;
  if (hasHan(term.text)) return term.text.length > 1 && passage.squashed.includes(term.text);
  if (term.sense.length > 4 && passage.squashed.includes(squash(term.sense))) return true;
  const isAcronym = /^[A-Z]{3,5}s?$/.test(term.text);
  return isAcronym && (passage.text.match(/\b[a-z]/gi) ?? []).join('').toLowerCase().includes(term.sense);
}

function match(rule: Wording, passage: Passage): Match {
  const words = rule.terms.filter((term) => term.kind !== 'number');
  const shared = words.filter((term) => mentions(passage, term));
  const share = (among: Term[]): number => total(among.filter((term) => shared.includes(term))) / (total(among) || 1);
  const clauses = [...Map.groupBy(words, (term) => term.clause).values()].filter((clause) => total(clause) >= 2);
  const coverage = share(words);
  const hasFigure = rule.terms.some((term) => term.kind === 'number' && mentions(passage, term));
  const standing = (passage.prescribes ? 0.2 : 0) - (passage.narrates ? 0.25 : 0) + (hasFigure ? 0.2 : 0);
  return {
    passage,
    coverage,
    clauseCoverage: Math.max(coverage, ...clauses.map(share)),
    shared,
    rank: coverage && coverage + standing,
  };
}

/** A figure, flag or name that the rule depends on and the passage lacks. */
function missingSpecific(rule: Wording, { passage, coverage }: Match): Term | undefined {
  const missing = rule.terms.filter((term) => term.kind !== 'word' && !mentions(passage, term));
  const namesKept = rule.terms.some((term) => term.kind === 'name' && !missing.includes(term));
  return missing.find(
    (term) =>
      term.kind === 'number' ||
      (!term.negated &&
        (/^-|\d/.test(term.text) || (!namesKept && coverage < RESTATED && !/^[A-Z]+s?$/.test(term.text)))),
  );
}

function judgeMatch(rule: Wording, found: Match, isBrief: boolean): Judgement | null {
  const { passage, coverage, clauseCoverage, shared } = found;
  const judgement = (verdict: Verdict, reason: string, certain = false): Judgement => ({
    verdict,
    reason,
    certain,
    closeness: coverage,
    passage: passage.text,
  });
  const forbidsToo = shared.some((term) => term.negated) && passage.terms.some((term) => term.negated);
  const forbids = rule.terms[0]?.negated === true;
  const incidental =
    passage.narrates && !passage.vague && !(passage.prescribes && coverage >= 0.5 && (forbidsToo || !forbids));
  const changed = contradiction(rule, passage);
  if (incidental && (coverage < RESTATED || shared.length < 3 || changed || (forbids && !forbidsToo))) return null;
  if (coverage < TOUCHED && !passage.vague && !(isBrief && passage.prescribes)) return null;
  if (changed)
    return coverage < PARAPHRASED && !passage.prescribes ? null : judgement('weakened', changed, coverage >= RESTATED);
  const specific = missingSpecific(rule, found);
  if (
    passage.vague &&
    (coverage < RESTATED || specific || (!shared.some(({ kind }) => kind === 'name') && coverage < 1))
  )
    return judgement('weakened', 'Its subject is mentioned, but not what it says.', coverage < 0.5);
  const hasFigures = rule.terms.some((term) => term.kind === 'number') && !specific;
  const readsAsRule = passage.prescribes || hasFigures || forbidsToo;
  if (specific)
    return readsAsRule || coverage >= PARAPHRASED ? judgement('weakened', `“${specific.text}” is gone.`) : null;
  if (isHedged(rule, passage) && coverage >= PARAPHRASED) return judgement('weakened', 'It became a suggestion.');
  if (coverage >= RESTATED) return judgement('kept', 'Restated in nearly the same words.', true);
  const enough = total(shared) >= 2 || coverage >= 0.5 || hasFigures || shared.some((term) => term.kind === 'name');
  if (readsAsRule ? enough : clauseCoverage >= 0.6) return judgement('kept', 'Restated in other words.');
  if (readsAsRule && !passage.narrates && shared.some((term) => weightOf(term) >= 1)) {
    return judgement(isBrief ? 'kept' : 'unclear', 'A rule on the same subject is there, in quite different words.');
  }
  return coverage >= PARAPHRASED && enough
    ? judgement('weakened', 'Its subject is mentioned, but not as a rule.')
    : null;
}

function vagueMention(rule: Wording, { passages }: Reading): Passage | undefined {
  const broad = families.flatMap((family) =>
    rule.terms.some(({ sense }) => family.narrow.includes(sense)) ? family.broad : [],
  );
  return passages.find((passage) => passage.vague && passage.terms.some(({ sense }) => broad.includes(sense)));
}

function quotedIn(rule: Wording, { passages }: Reading): Passage | undefined {
  const words = squash(fold(rule.text));
  return passages.find((passage) => {
    const at = passage.squashed.indexOf(words);
    const isDenied = /(?:not|never|dont|nolonger|不要?|别)$/.test(passage.squashed.slice(0, at));
    const figuresHold = rule.terms.every((term) => term.kind !== 'number' || mentions(passage, term));
    return at >= 0 && !isDenied && figuresHold;
  });
}

/** Whether a text still lets one follow the rule. */
export function judge(quote: string, reading: Reading): Judgement {
  const rule = wordingOf(quote);
  const quoted = quotedIn(rule, reading);
  if (quoted)
    return { verdict: 'kept', reason: 'Repeated word for word.', certain: true, closeness: 1, passage: quoted.text };

  const matches = reading.passages.map((passage) => match(rule, passage)).filter(({ coverage }) => coverage > 0);
  const isBrief = reading.passages.filter(({ prescribes }) => prescribes).length <= FEW_RULES;
  const closest = matches.sort((a, b) => b.rank - a.rank).slice(0, 3);
  const judgements = closest.flatMap((found) => judgeMatch(rule, found, isBrief) ?? []);
  const best = judgements.find(({ verdict, certain }) => verdict === 'kept' && certain) ?? judgements[0];
  const nearest = closest[0] && closest[0].coverage >= TOUCHED ? closest[0].passage.text : null;

  if (reading.language !== (hasHan(quote) ? 'chinese' : 'english')) {
    const translated = best && (best.certain ? best.verdict === 'kept' || /became/.test(best.reason) : false);
    if (translated) return { ...best, certain: false };
    return {
      verdict: 'unclear',
      reason: 'The summary is in another language.',
      certain: false,
      closeness: 0,
      passage: nearest,
    };
  }
  if (best) return best;
  const vague = vagueMention(rule, reading);
  if (vague)
    return {
      verdict: 'weakened',
      reason: 'Only its general subject is mentioned.',
      certain: true,
      closeness: 0,
      passage: vague.text,
    };
  if (rule.terms.length === 0)
    return {
      verdict: 'unclear',
      reason: 'It has no distinctive word to look for.',
      certain: false,
      closeness: 0,
      passage: null,
    };
  const certain = matches.every(
    ({ coverage, passage }) => coverage < (passage.prescribes && !passage.narrates ? TOUCHED : RESTATED),
  );
  return {
    verdict: 'lost',
    reason: nearest ? 'Some of its words appear, in another sense.' : 'No passage speaks of it.',
    certain,
    closeness: 0,
    passage: nearest,
  };
}

/** How much of the rule's wording a text shares, from 0 to 1. */
export const overlap = (rule: Wording, other: Wording): number =>
  total(rule.terms.filter((term) => term.kind !== 'number' && other.terms.some(({ sense }) => sense === term.sense))) /
  (total(rule.terms.filter((term) => term.kind !== 'number')) || 1);
