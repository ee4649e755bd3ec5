import { ALTERNATIVES } from '#shared/compaction/language/glossary.ts';
import { senseOf, type Term } from '#shared/compaction/language/terms.ts';
import { fold, pattern } from '#shared/compaction/language/text.ts';

/** A rule, or a passage that may restate it. */
export interface Wording {
  text: string;
  terms: Term[];
}

const rivals = ALTERNATIVES.trim()
  .split('\n')
  .map((line) => new Set(line.trim().split(' ').map(senseOf)));

/** Ways to forbid without a negation. */
const RESTRICTION = pattern`
  \b(?:only|sole(?:ly)?|exclusively|read-only|frozen|preserved?|reserved|restricted|intact|as[- ]is|as written|left|leave|free of|out of|away|excluded|omit\w*|removed|rejected|dislikes?|hates?|approval|permission|confirm\w*|wait|before|first|themselves|instead)\b|-free\b
  |只|仅|保持|保留|原样|确认|同意|先|自行|去掉|反感`;

const PERMISSION =
  /\b(?:(?:is|are) (?:an? )?(?:fine|ok(?:ay)?|allowed|acceptable|permitted|welcome)|may|can|free(?:ly| to))\b|可以|(?<!不)允许|随意/i;

const HEDGE =
  /\b(?:(?:where|when|if) (?:possible|practical|convenient|feasible|needed)|ideally|generally|usually|mostly|optional(?:ly)?|preferably|try to|sparingly|minimi[sz]ed?|discouraged)\b|尽量|尽可能|最好|酌情|一般/i;

const sensesOf = (terms: Term[], negated: boolean): Set<string> =>
  new Set(terms.filter((term) => term.negated === negated).map((term) => term.sense));

function isReversed(rule: Wording, passage: Wording): boolean {
  const [wanted, banned] = [sensesOf(rule.terms, false), sensesOf(rule.terms, true)];
  const [affirmed, denied] = [sensesOf(passage.terms, false), sensesOf(passage.terms, true)];
  const nowAllowed = [...banned].filter((sense) => affirmed.has(sense) && !denied.has(sense) && !wanted.has(sense));
  const nowBanned = [...wanted].filter((sense) => denied.has(sense) && !affirmed.has(sense) && !banned.has(sense));
  const stillBanned = [...banned].filter((sense) => denied.has(sense));
  const stillWanted = [...wanted].filter((sense) => affirmed.has(sense));
  const text = fold(passage.text);
  if (nowAllowed.length > stillBanned.length && nowBanned.length > 0) return true;
  if (nowAllowed.length > 0 && stillBanned.length === 0) {
    if (RESTRICTION.test(text)) return false;
    if (PERMISSION.test(text)) return true;
    // A paraphrase may forbid in words that we do not know, so the ban's own words must be the ones affirmed.
    if (nowAllowed.length < banned.size * 0.6 || (wanted.size === 0 && nowAllowed[0] !== [...banned][0])) return false;
    const shared = new Set(passage.terms.filter((term) => nowAllowed.includes(term.sense)).map((term) => term.clause));
    const deniesNearby = passage.terms.some((term) => term.negated && shared.has(term.clause));
    return (
      nowAllowed.length >= stillWanted.length &&
      !deniesNearby &&
      (denied.size === 0 || nowAllowed.length === banned.size)
    );
  }
  const onlyRestricts = RESTRICTION.test(fold(rule.text)) && !nowBanned.includes(senseOf('ask'));
  return (
    banned.size === 0 &&
    !onlyRestricts &&
    nowBanned.length > 0 &&
    (nowBanned.length >= stillWanted.length || nowBanned.includes(senseOf('ask')))
  );
}

function replacedChoice(rule: Wording, passage: Wording): string | null {
  const mentioned = new Set(rule.terms.map((term) => term.sense));
  const affirmed = sensesOf(passage.terms, false);
  for (const term of rule.terms.filter(({ negated, sense }) => !negated && !affirmed.has(sense))) {
    const set = rivals.find((choices) => choices.has(term.sense));
    const rival = passage.terms.find(({ sense, negated }) => !negated && set?.has(sense) && !mentioned.has(sense));
    if (rival) return `“${term.text}” became “${rival.text}”.`;
  }
  return null;
}

function changedNumber(rule: Wording, passage: Wording): string | null {
  const numbers = (wording: Wording): Term[] => wording.terms.filter((term) => term.kind === 'number');
  const absent = (from: Wording, other: Wording): Term | undefined =>
    numbers(from).find((term) => !numbers(other).some(({ sense }) => sense === term.sense));
  const [was, is] = [absent(rule, passage), absent(passage, rule)];
  return was && is ? `${was.text} became ${is.text}.` : null;
}

/** How a passage on the rule's subject contradicts it, in a sentence; null if it does not. */
export const contradiction = (rule: Wording, passage: Wording): string | null =>
  changedNumber(rule, passage) ??
  replacedChoice(rule, passage) ??
  (isReversed(rule, passage) ? 'What it forbids and what it asks for have changed.' : null);

export const isHedged = (rule: Wording, passage: Wording): boolean =>
  HEDGE.test(fold(passage.text)) && !HEDGE.test(fold(rule.text)) && !/prefer|avoid|少用|优先/i.test(rule.text);
