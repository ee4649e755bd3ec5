import { wordCount } from '#shared/compaction/language/text.ts';
import { readSentences, type Sentence, typedPart } from './clauses.ts';
import type { Cue } from './grammar.ts';
import { MODEL, probability } from './model.ts';
import { type Point, pointsOf } from './points.ts';

export interface Statement {
  /** `retraction` takes back the rules that it names; `undo` the latest one if it names none. */
  type: 'rule' | 'retraction' | 'undo';
  /** Verbatim, for a rule. */
  quote: string;
  firm: boolean;
}

const MAX_RULE_WORDS = 32;
const TERSE_WORDS = 20;
const PLAIN: Cue[] = ['firm', 'negative', 'lasting', 'strict'];
const MARKS: Cue[] = [...PLAIN, 'rule', 'convention', 'retraction'];

/** The probability that makes a rule. Rules are far rarer in long prompts than in the examples, so those need more. */
const LIKELY = {
  plain: { short: 0.4, long: 0.7, document: 0.97 },
  terse: { short: 0.45, long: 0.85, document: 1 },
  loose: { short: 0.95, long: 1, document: 1 },
};
const SURE = 0.8;
/** Low, since a retraction has no effect unless it names a rule in force. */
const RETRACTS = { worded: 0.1, other: 0.15 };

const has = ({ clauses }: Point, ...names: Cue[]): boolean =>
  clauses.some(({ cues }) => names.some((name) => cues.includes(name)));

function wordingOf(point: Point, sentence: Sentence): keyof typeof LIKELY {
  if (point.clauses[0]?.declared || has(point, ...PLAIN)) return 'plain';
  if (wordCount(sentence.text) > TERSE_WORDS) return 'loose';
  return has(point, 'momentary', 'task') && !has(point, 'rule') ? 'loose' : 'terse';
}

/** Only leads up to what follows, as "before you start:" does. */
const isPreamble = (point: Point): boolean =>
  point.clauses.length === 1 &&
  !has(point, 'rule') &&
  (has(point, 'condition') || (has(point, 'reason') && point.clauses[0]?.introduces === true));

/** Most of a long prompt has none of a rule's marks, and is not worth classifying. */
const isPromising = ({ length, clauses, grammar }: Sentence): boolean =>
  length === 'short' ||
  clauses.some(({ text, declared }) => declared || MARKS.some((cue) => grammar.cues[cue].test(text)));

function statementsOf(prompt: string, sentence: Sentence): Statement[] {
  const { grammar, isQuestion, length } = sentence;
  const quoteOf = ({ clauses }: Pick<Sentence, 'clauses'>): string =>
    prompt.slice(clauses[0]?.start, clauses.at(-1)?.end);
  const points = pointsOf(sentence, MODEL.join);
  const rules: Statement[] = [];
  let retracts = false;
  for (const point of points) {
    const likelihood = probability(MODEL.rule, point.features);
    const needed = has(point, 'retraction') ? RETRACTS.worded : RETRACTS.other;
    if (probability(MODEL.retraction, point.features) >= Math.max(needed, likelihood / 2)) {
      retracts = !isQuestion;
      continue;
    }
    if (isPreamble(point) && point !== points.at(-1)) continue;
    const quote = quoteOf(point);
    const words = wordCount(quote);
    if (likelihood < LIKELY[wordingOf(point, sentence)][length] || words < 2 || words > MAX_RULE_WORDS) continue;
    const firm =
      likelihood >= SURE &&
      point.clauses.some(({ declared, cues }) => declared || (length !== 'document' && cues.includes('firm')));
    // A rule may come before a question in one breath, but not inside it.
    const isAsked =
      isQuestion && (!firm || point === points.at(-1) || grammar.question.test(sentence.clauses[0]?.text ?? ''));
    if (!isAsked) rules.push({ type: 'rule', quote, firm });
  }
  if (!retracts) return rules;
  const type = grammar.bareRetraction.test(sentence.text) ? 'undo' : 'retraction';
  return [{ type, quote: quoteOf(sentence), firm: false }, ...rules];
}

/** The standing instructions in one prompt, and what it takes back, in order. */
export function statementsIn(text: string, opening: boolean): Statement[] {
  const prompt = typedPart(text);
  return readSentences(prompt, opening)
    .filter(isPromising)
    .flatMap((sentence) => statementsOf(prompt, sentence));
}
