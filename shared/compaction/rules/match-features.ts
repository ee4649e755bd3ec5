import { fold } from '#shared/compaction/language/text.ts';
import { classOf, holding, marked, pairs, wordsOf } from '#shared/compaction/language/words.ts';
import { contradiction, isHedged, negates, PERMISSION, RESTRICTION, type Wording } from './alteration.ts';
import { type Match, mentions, overlap, totalWeight } from './matching.ts';

/** One feature for each step that a value reaches, so that a weight is learned for each. */
const steps = (name: string, value: number, levels: number[]): string[] =>
  levels.flatMap((level) => (value >= level ? `${name} ${level}` : []));

const SHARES = [0.2, 0.33, 0.5, 0.66, 0.8, 1];

const phrases = ({ terms }: Wording): string[] => pairs(terms.map(({ sense }) => sense)).slice(1, -1);

/** For deciding whether a passage speaks of the rule, or only shares words with it. */
export function subjectFeatures(rule: Wording, { passage, coverage, clauseCoverage, shared }: Match): string[] {
  const text = fold(passage.text);
  const words = wordsOf(text);
  const signs = holding({
    prescribes: passage.prescribes,
    obliges: passage.obliges,
    vague: passage.vague,
    narrates: passage.narrates,
    hedged: isHedged(rule, passage),
    permits: PERMISSION.test(text),
    restricts: RESTRICTION.test(text),
    contradicts: contradiction(rule, passage),
    'same number': rule.terms.some((term) => term.kind === 'number' && mentions(passage, term)),
    'same name': shared.some(({ kind }) => kind === 'name'),
    'same ban': shared.some(({ negated }) => negated) && negates(passage),
  });
  return [
    ...new Set([
      'bias',
      ...signs,
      `negation:${negates(rule)} ${negates(passage)}`,
      ...steps('covers', coverage, SHARES),
      ...steps('covers clause', clauseCoverage, SHARES),
      ...steps('fills', overlap(passage, rule), SHARES),
      ...steps('shares', totalWeight(shared), [1, 1.5, 2, 3]),
      ...steps('phrases', phrases(rule).filter((phrase) => phrases(passage).includes(phrase)).length, [1, 2]),
      ...marked('word', [...words, ...pairs(words.map(classOf))]),
    ]),
  ];
}
