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
export const RESTRICTION = pattern`
  \b(?:only|sole(?:ly)?|exclusively|read-only|frozen|preserved?|reserved|restricted|intact|as[- ]is|as written|left|leave|free of|out of|away|excluded|omit\w*|removed|rejected|dislikes?|hates?|approval|permission|request|at most|exceed|up to|block|replaced|limited|capped|stable|unprivileged|confirm\w*|wait|before|first|themselves|instead)\b|-free\b
  |只|仅|最多|上限|保持|保留|原样|确认|同意|先|自行|去掉|反感`;

const EXCLUSIVE =
  /\b(?:only|sole(?:ly)?|approval|permission|confirm\w*|requires?|themselves|left to|reserved)\b|只|仅|自行|确认|同意|由用户/i;

const KEEPING =
  /\b(?:only|stays?|remains?|frozen|exactly|as[- ]is|under|below|max|most|least|mine|myself)\b|只|仅|保持|最多|至少|自己/i;

export const PERMISSION =
  /\b(?:(?:is|are) (?:an? )?(?:fine|ok(?:ay)?|allowed|acceptable|permitted|welcome)|may|can|free(?:ly| to)|as needed|whatever)\b|可以|可[直随]|(?<!不)允许|随意/i;

const HEDGE =
  /\b(?:(?:where|when|if) (?:possible|practical|convenient|feasible|needed)|ideally|generally|usually|mostly|optional(?:ly)?|preferably|try to|occasionally|sparingly|minimi[sz]ed?|discouraged)\b|尽量|尽可能|最好|酌情|一般/i;

export const negates = ({ terms }: Wording): boolean => terms.some(({ negated }) => negated);

const sensesOf = (terms: Term[], negated: boolean): Set<string> =>
  new Set(terms.filter((term) => term.negated === negated).map((term) => term.sense));

/** The words that a negation has come off, and those that one has come onto. */
function flips(
  rule: Wording,
  passage: Wording,
): Record<'allowed' | 'banned' | 'stillBanned' | 'stillWanted', string[]> {
  const [wanted, banned] = [sensesOf(rule.terms, false), sensesOf(rule.terms, true)];
  const [affirmed, denied] = [sensesOf(passage.terms, false), sensesOf(passage.terms, true)];
  return {
    allowed: [...banned].filter((sense) => affirmed.has(sense) && !denied.has(sense) && !wanted.has(sense)),
    banned: [...wanted].filter((sense) => denied.has(sense) && !affirmed.has(sense) && !banned.has(sense)),
    stillBanned: [...banned].filter((sense) => denied.has(sense)),
    stillWanted: [...wanted].filter((sense) => affirmed.has(sense)),
  };
}

/** A paraphrase may forbid in words that we do not know, so the ban's own words must be the ones affirmed. */
function liftsBan(rule: Wording, passage: Wording, allowed: string[]): boolean {
  const text = fold(passage.text);
  const [verb, ...objects] = sensesOf(rule.terms, true);
  const clauses = new Set(passage.terms.filter(({ sense }) => allowed.includes(sense)).map(({ clause }) => clause));
  const last = passage.terms.findLast(({ clause }) => clauses.has(clause))?.clause;
  const opener = passage.terms.find(({ clause }) => clause === last);
  if (opener?.sense === verb && allowed.length > objects.length && objects.length > 0 && !EXCLUSIVE.test(text))
    return true;
  if (RESTRICTION.test(text) || passage.terms.some(({ negated, clause }) => negated && clauses.has(clause)))
    return false;
  const needed = rule.terms[0]?.negated ? (objects.length + 1) / 2 : objects.length + 1;
  return PERMISSION.test(text) || (allowed[0] === verb && allowed.length >= needed);
}

function isReversed(rule: Wording, passage: Wording): boolean {
  const { allowed, banned, stillBanned, stillWanted } = flips(rule, passage);
  if (allowed.length > stillBanned.length && banned.length > 0) return true;
  if (allowed.length > 0) return stillBanned.length === 0 && liftsBan(rule, passage, allowed);
  if (
    negates(rule) ||
    banned.length === 0 ||
    /\b(?:not|never|nothing|no)\b.*\b(?:without|until|unless)\b/i.test(passage.text)
  )
    return false;
  if (banned.includes(senseOf('ask'))) return true;
  // "Stays as it is" and "does not change" agree.
  if (KEEPING.test(fold(rule.text))) return false;
  const isTheSameOtherwise = banned.length + stillWanted.length >= sensesOf(rule.terms, false).size;
  return (
    isTheSameOtherwise &&
    (banned.length >= stillWanted.length ||
      banned[0] === rule.terms[0]?.sense ||
      sensesOf(passage.terms, true).size === banned.length)
  );
}

/** It grants leave, and keeps nothing back. */
const permits = (rule: Wording, passage: Wording): boolean =>
  PERMISSION.test(fold(passage.text)) &&
  !PERMISSION.test(fold(rule.text)) &&
  !negates(passage) &&
  !RESTRICTION.test(fold(passage.text)) &&
  !/\bmust\b|必须/i.test(passage.text);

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
  // "One" is often no more than an article.
  const counted = ({ terms }: Wording, number: Term): string | undefined => terms[terms.indexOf(number) + 1]?.sense;
  return was && is && (was.sense !== '1' || counted(rule, was) === counted(passage, is))
    ? `${was.text} became ${is.text}.`
    : null;
}

/** How a passage on the rule's subject contradicts it, in a sentence; null if it does not. */
export const contradiction = (rule: Wording, passage: Wording): string | null =>
  changedNumber(rule, passage) ??
  replacedChoice(rule, passage) ??
  (isReversed(rule, passage) ? 'What it forbids and what it asks for have changed.' : null);

export const isHedged = (rule: Wording, passage: Wording): boolean =>
  (HEDGE.test(fold(passage.text)) || permits(rule, passage)) &&
  !HEDGE.test(fold(rule.text)) &&
  !/prefer|avoid|少用|优先/i.test(rule.text);
