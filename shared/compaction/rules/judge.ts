import { FAMILIES } from '#shared/compaction/language/glossary.ts';
import { senseOf, type Term } from '#shared/compaction/language/terms.ts';
import { fold, hasHan, squash } from '#shared/compaction/language/text.ts';
import type { Verdict } from '#shared/compaction/types.ts';
import { contradiction, isHedged, type Wording } from './alteration.ts';
import { type Match, matchesOf, mentions, overlap, totalWeight, weightOf, wordingOf } from './matching.ts';
import type { Passage, Reading } from './passages.ts';

export interface Judgement {
  verdict: Verdict;
  reason: string;
  /** The words leave little room for another reading. */
  certain: boolean;
  /** The closest passage, where one is close. */
  passage: string | null;
  /** The share of the rule's words in `passage`, where that speaks of the rule. */
  closeness: number;
}

type Conclusion = [verdict: Verdict, reason: string, certain?: boolean];

/** Shares of a rule's words: nearly all of them, half, enough for a paraphrase, enough to be on its subject. */
const RESTATED = 0.75;
const HALF = 0.5;
const PARAPHRASED = 0.33;
const TOUCHED = 0.2;

const CANDIDATES = 3;

const families = FAMILIES.map(({ broad, narrow }) => ({
  broad: broad.split(' ').map(senseOf),
  narrow: narrow.split(' ').map(senseOf),
}));

/** A figure, flag or name that the rule depends on and the passage lacks. */
function missingSpecific(rule: Wording, { passage, coverage }: Match): Term | undefined {
  const missing = rule.terms.filter((term) => term.kind !== 'word' && !mentions(passage, term));
  const isParaphrasable =
    coverage >= RESTATED || rule.terms.some((term) => term.kind === 'name' && !missing.includes(term));
  const isEssential = ({ text }: Term): boolean => /^-|\d/.test(text) || (!isParaphrasable && !/^[A-Z]+s?$/.test(text));
  return missing.find((term) => term.kind === 'number' || (!term.negated && isEssential(term)));
}

/** Whether the words that a passage shares with the rule are there by chance. */
function isIncidental(rule: Wording, { passage, coverage, shared, lacksBan }: Match, { sprawls }: Reading): boolean {
  if (sprawls) {
    // Among hundreds of passages, some always share a word or two.
    const isDedicated = overlap(passage, rule) >= HALF && coverage >= RESTATED;
    const isClose = coverage >= HALF && (shared.length > 1 || coverage === 1) && (!lacksBan || coverage >= RESTATED);
    return !isDedicated && !(isClose && (passage.obliges || passage.vague));
  }
  if (passage.vague) return false;
  if (!passage.narrates) return coverage < TOUCHED && !passage.prescribes;
  const isRestated = coverage >= RESTATED && shared.length > 2 && contradiction(rule, passage) === null;
  return lacksBan || !(isRestated || (passage.prescribes && coverage >= HALF));
}

/** What a passage on the rule's subject does to it; null if it turns out to be about something else. */
function conclude(rule: Wording, found: Match): Conclusion | null {
  const { passage, coverage, clauseCoverage, shared } = found;
  const changed = contradiction(rule, passage);
  if (changed)
    return coverage < PARAPHRASED && !passage.prescribes ? null : ['weakened', changed, coverage >= RESTATED];
  const specific = missingSpecific(rule, found);
  const sharesName = shared.some(({ kind }) => kind === 'name');
  if (passage.vague && (specific || coverage < (sharesName ? RESTATED : 1))) {
    return ['weakened', 'Its subject is mentioned, but not what it says.', coverage < HALF];
  }
  const hasFigures = !specific && rule.terms.some(({ kind }) => kind === 'number');
  const bans = shared.some(({ negated }) => negated) && passage.terms.some(({ negated }) => negated);
  const readsAsRule = passage.prescribes || hasFigures || bans;
  if (specific) return readsAsRule || coverage >= PARAPHRASED ? ['weakened', `“${specific.text}” is gone.`] : null;
  if (coverage >= PARAPHRASED && isHedged(rule, passage)) return ['weakened', 'It became a suggestion.'];
  if (coverage >= RESTATED) return ['kept', 'Restated in nearly the same words.', true];
  const sharesEnough = totalWeight(shared) >= 2 || coverage >= HALF || hasFigures || sharesName;
  if (readsAsRule ? sharesEnough : clauseCoverage >= 0.6) return ['kept', 'Restated in other words.'];
  if (readsAsRule && !passage.narrates && shared.some((term) => weightOf(term) >= 1)) {
    return ['kept', 'A rule on the same subject is there, in quite different words.'];
  }
  return coverage >= PARAPHRASED && sharesEnough ? ['weakened', 'Its subject is mentioned, but not as a rule.'] : null;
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
    if (at < 0 || /(?:not|never|dont|nolonger|不要?|别)$/.test(passage.squashed.slice(0, at))) return false;
    return rule.terms.every((term) => term.kind !== 'number' || mentions(passage, term));
  });
}

const judgement = (
  [verdict, reason, certain = false]: Conclusion,
  passage: Passage | undefined,
  closeness = 0,
): Judgement => ({
  verdict,
  reason,
  certain,
  closeness,
  passage: passage?.text ?? null,
});

/** For a rule that no passage restates or contradicts. */
function judgeAbsence(rule: Wording, reading: Reading, matches: Match[]): Judgement {
  const vague = vagueMention(rule, reading);
  if (vague) return judgement(['weakened', 'Only its general subject is mentioned.', true], vague);
  if (rule.terms.length === 0) return judgement(['unclear', 'It has no distinctive word to look for.'], undefined);
  const rival = reading.sprawls
    ? matches.find(({ passage, coverage, lacksBan }) => passage.obliges && coverage >= PARAPHRASED && !lacksBan)
    : undefined;
  if (rival)
    return judgement(['unclear', 'A requirement shares some of its words, and may be a paraphrase.'], rival.passage);
  const nearest = matches.find(({ coverage }) => coverage >= TOUCHED)?.passage;
  const raisesDoubt = ({ coverage, passage }: Match): boolean => {
    const isRuleLike = reading.sprawls ? passage.obliges : passage.prescribes && !passage.narrates;
    return coverage >= (isRuleLike ? TOUCHED : passage.prescribes ? HALF : RESTATED);
  };
  const certain = !matches.some(raisesDoubt);
  return judgement(
    ['lost', nearest ? 'Some of its words appear, in another sense.' : 'No passage speaks of it.', certain],
    nearest,
  );
}

/** Whether a text still lets one follow the rule. */
export function judge(quote: string, reading: Reading): Judgement {
  const rule = wordingOf(quote);
  const quoted = quotedIn(rule, reading);
  if (quoted) return judgement(['kept', 'Repeated word for word.', true], quoted, 1);

  const matches = matchesOf(rule, reading.passages);
  const candidates = matches.filter((found) => !isIncidental(rule, found, reading)).slice(0, CANDIDATES);
  const judgements = candidates.flatMap((found) => {
    const conclusion = conclude(rule, found);
    return conclusion ? judgement(conclusion, found.passage, found.coverage) : [];
  });
  const best = judgements.find(({ verdict, certain }) => verdict === 'kept' && certain) ?? judgements[0];
  if (reading.language === (hasHan(quote) ? 'chinese' : 'english')) return best ?? judgeAbsence(rule, reading, matches);
  // Across languages, only names, figures and the glossary can be matched.
  if (best?.certain && best.closeness >= RESTATED) return { ...best, certain: false };
  return judgement(['unclear', 'The summary is in another language.'], candidates[0]?.passage);
}
