import { FAMILIES } from '#shared/compaction/language/glossary.ts';
import { senseOf, type Term } from '#shared/compaction/language/terms.ts';
import { fold, hasHan, squash } from '#shared/compaction/language/text.ts';
import type { Verdict } from '#shared/compaction/types.ts';
import { contradiction, isHedged, negates, type Wording } from './alteration.ts';
import { subjectFeatures } from './match-features.ts';
import { type Match, matchesOf, mentions, overlap, totalWeight, wordingOf } from './matching.ts';
import { MODEL, probability } from './model.ts';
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

/** The probability from which a passage counts as speaking of the rule. */
const ON_SUBJECT = 0.3;
/** Below this, no passage leaves a doubt that the rule is gone. */
const DOUBT = 0.08;

const families = FAMILIES.map(({ broad, narrow }) => ({
  broad: broad.split(' ').map(senseOf),
  narrow: narrow.split(' ').map(senseOf),
}));

/** Among hundreds of passages, some always share a word or two. */
function isIncidental(rule: Wording, { passage, coverage, shared, lacksBan }: Match): boolean {
  const isDedicated = overlap(passage, rule) >= HALF && coverage >= RESTATED;
  const isClose = coverage >= HALF && (shared.length > 1 || coverage === 1) && (!lacksBan || coverage >= RESTATED);
  return !isDedicated && !(isClose && (passage.obliges || passage.vague));
}

/** The passages that may speak of the rule, likeliest first, each with the probability that it does. */
function candidatesAmong(matches: Match[], rule: Wording, { sprawls }: Reading): (Match & { subject: number })[] {
  return matches
    .filter(
      (found) => !(sprawls && isIncidental(rule, found)) && (totalWeight(found.shared) >= 1 || found.coverage >= HALF),
    )
    .map((found) => {
      const { passage, shared, coverage } = found;
      const isPlain =
        !passage.narrates && shared.length > 1 && (coverage === 1 || (passage.prescribes && coverage >= HALF));
      return {
        ...found,
        subject: Math.max(probability(MODEL.subject, subjectFeatures(rule, found)), isPlain ? ON_SUBJECT : 0),
      };
    })
    .sort((a, b) => b.subject - a.subject);
}

/** A figure, flag or name that the rule depends on and the passage lacks. */
function missingSpecific(rule: Wording, { passage, coverage, shared }: Match): Term | undefined {
  // What comes before the first clause that it restates is the user's reason.
  const from = Math.min(...shared.map(({ clause }) => clause));
  const missing = rule.terms.filter((term) => term.kind !== 'word' && term.clause >= from && !mentions(passage, term));
  const isParaphrasable =
    coverage >= RESTATED || rule.terms.some((term) => term.kind === 'name' && !missing.includes(term));
  const isEssential = ({ text }: Term): boolean => /\d/.test(text) || (!isParaphrasable && !/^[A-Z]+s?$/.test(text));
  // "One" comes back as "a", "each" or "single".
  return missing.find((term) => (term.kind === 'number' ? term.sense !== '1' : !term.negated && isEssential(term)));
}

/** What a passage on the rule's subject does to it. */
function conclude(rule: Wording, found: Match): Conclusion {
  const { passage, coverage, shared } = found;
  const changed = contradiction(rule, passage);
  if (changed) return ['weakened', changed, coverage >= RESTATED];
  const specific = missingSpecific(rule, found);
  const sharesName = shared.some(({ kind }) => kind === 'name');
  if (passage.vague && (specific || coverage < (sharesName ? RESTATED : 1) || shared.length === 1))
    return ['weakened', 'Its subject is mentioned, but not what it says.', coverage < HALF];
  if (specific) return ['weakened', `“${specific.text}” is gone.`];
  if (isHedged(rule, passage)) return ['weakened', 'It became a suggestion.'];
  if (coverage >= RESTATED) return ['kept', 'Restated in nearly the same words.', true];
  const readsAsRule =
    passage.prescribes || negates(passage) || sharesName || rule.terms.some(({ kind }) => kind === 'number');
  if (!readsAsRule && found.clauseCoverage < HALF) return ['weakened', 'Its subject is mentioned, but not as a rule.'];
  return [
    'kept',
    coverage >= PARAPHRASED
      ? 'Restated in other words.'
      : 'A rule on the same subject is there, in quite different words.',
  ];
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
function judgeAbsence(rule: Wording, reading: Reading, matches: Match[], likeliest: number): Judgement {
  const vague = vagueMention(rule, reading);
  if (vague) return judgement(['weakened', 'Only its general subject is mentioned.', true], vague);
  if (rule.terms.length === 0) return judgement(['unclear', 'It has no distinctive word to look for.'], undefined);
  const rival = reading.sprawls
    ? matches.find(({ passage, coverage, lacksBan }) => passage.obliges && coverage >= PARAPHRASED && !lacksBan)
    : undefined;
  if (rival)
    return judgement(['unclear', 'A requirement shares some of its words, and may be a paraphrase.'], rival.passage);
  const nearest = matches.find(({ coverage }) => coverage >= TOUCHED)?.passage;
  const certain = likeliest < DOUBT && !matches.some(({ passage, coverage }) => passage.obliges && coverage >= TOUCHED);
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
  const candidates = candidatesAmong(matches, rule, reading);
  const judgements = candidates
    .filter(({ subject }) => subject >= ON_SUBJECT)
    .map(({ subject, ...found }) => ({ subject, ...judgement(conclude(rule, found), found.passage, found.coverage) }));
  const best =
    judgements.find(({ verdict, certain, subject }) => verdict === 'kept' && certain && subject >= HALF) ??
    judgements[0];
  if (reading.language === (hasHan(quote) ? 'chinese' : 'english'))
    return best ?? judgeAbsence(rule, reading, matches, candidates[0]?.subject ?? 0);
  // Across languages, only names, figures and the glossary can be matched.
  if (best?.certain && best.closeness >= RESTATED) return { ...best, certain: false };
  return judgement(['unclear', 'The summary is in another language.'], candidates[0]?.passage);
}
