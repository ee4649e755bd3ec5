import {
  hasHan,
  LIST_MARKER,
  type Span,
  sentences,
  split,
  whole,
  wordCount,
} from '#shared/compaction/language/text.ts';
import { typedText } from '#shared/compaction/language/typed-text.ts';
import { chinese } from './chinese.ts';
import { type Clause, clausesOf, isRule, type Setting, STRENGTH } from './clauses.ts';
import { english } from './english.ts';
import { rulesAmong } from './grouping.ts';

export interface Statement {
  /** `retraction` takes back the rules that it names; `undo` the latest one if it names none. */
  type: 'rule' | 'retraction' | 'undo';
  /** Verbatim, for a rule. */
  quote: string;
  firm: boolean;
}

interface SentenceReading {
  statements: Statement[];
  /** What follows it is a list of rules. */
  announces: boolean;
}

const MAX_SENTENCE_CHARS = 600;
const MAX_RULE_WORDS = 32;
const SHORT_PROMPT = { words: 50, lines: 3 };
/** Beyond this a prompt is a specification or a document, where "must" and "should" describe the product. */
const DOCUMENT_CHARS = 1500;
/** Of a very long prompt, only so much of each end can have been typed. */
const TYPED_AT_EACH_END = 10_000;

function readSentence(prompt: string, sentence: Span, setting: Setting): SentenceReading {
  if (sentence.text.length > MAX_SENTENCE_CHARS) return { statements: [], announces: false };
  const grammar = hasHan(sentence.text) ? chinese : english;
  const clauses = clausesOf(sentence, grammar, setting);
  const quoteOf = (run: Clause[]): string => prompt.slice(run[0]?.start, run.at(-1)?.end);
  const isQuestion = grammar.question.test(sentence.text);
  const opensList = clauses[0]?.role === 'heading' && /[:：].*[^.。!]$/.test(sentence.text);
  const announces = !isQuestion && (opensList || clauses.at(-1)?.role === 'heading');
  if (grammar.passing.test(sentence.text) && !grammar.lasting.test(sentence.text)) return { statements: [], announces };

  const retracts = ({ text }: Clause): boolean =>
    grammar.retraction.test(text) && !/^(?:always|never)\b|必须|一律/i.test(text);
  const statements: Statement[] = [];
  if (!isQuestion && clauses.some(retracts)) {
    const named = clauses.filter((clause) => retracts(clause) || !isRule(clause));
    const type = grammar.bareRetraction.test(sentence.text) ? 'undo' : 'retraction';
    statements.push({ type, quote: named.map((clause) => quoteOf([clause])).join(', '), firm: false });
  }
  // "Don't use X any more" takes one rule back and gives another.
  const gives = (clause: Clause): boolean =>
    !retracts(clause) || (grammar === english && grammar.negative.test(clause.text));
  for (const run of rulesAmong(clauses.filter(gives), grammar)) {
    const quote = quoteOf(run);
    const firm = run.some(({ strength }) => strength === STRENGTH.firm);
    // A rule may come before a question in one breath, but not inside it.
    const isAsked =
      isQuestion && (!firm || run.at(-1) === clauses.at(-1) || grammar.question.test(clauses[0]?.text ?? ''));
    const words = wordCount(quote);
    if (!isAsked && words > 1 && words <= MAX_RULE_WORDS) statements.push({ type: 'rule', quote, firm });
  }
  return { statements, announces };
}

function readPrompt(prompt: string, lines: Span[], base: Pick<Setting, 'opening' | 'length'>): Statement[] {
  const statements: Statement[] = [];
  let heading = 'none' as 'none' | 'open' | 'list';
  let { opening } = base;
  let afterRule = false;
  for (const line of lines) {
    const marker = LIST_MARKER.exec(line.text)?.[0] ?? '';
    const isTitle = line.text.startsWith('#');
    if (isTitle || (heading === 'list' && !marker)) heading = 'none';
    if (heading === 'open' && marker) heading = 'list';
    const item = { ...line, text: line.text.slice(marker.length), start: line.start + marker.length };
    for (const [position, sentence] of sentences(item).entries()) {
      const declared = heading === 'open' || (heading === 'list' && position === 0);
      const found = readSentence(prompt, sentence, {
        ...base,
        declared,
        opening,
        afterRule: afterRule && position > 0,
      });
      if (!isTitle) statements.push(...found.statements);
      if (found.announces && (base.length !== 'document' || isTitle || /[:：]$/.test(line.text))) heading = 'open';
      opening = false;
      afterRule = found.statements.some(({ type }) => type === 'rule');
    }
  }
  return statements;
}

/** The standing instructions in one prompt, and what it takes back, in order. */
export function statementsIn(text: string, opening: boolean): Statement[] {
  const isHuge = text.length > 2 * TYPED_AT_EACH_END;
  const prompt = isHuge ? `${text.slice(0, TYPED_AT_EACH_END)}\n\n${text.slice(-TYPED_AT_EACH_END)}` : text;
  const lines = split(whole(typedText(prompt)), /\n+/g);
  const isShort = wordCount(prompt) <= SHORT_PROMPT.words && prompt.split('\n').length <= SHORT_PROMPT.lines;
  const typedChars = lines.reduce((sum, line) => sum + line.text.length, 0);
  const length = isShort ? 'short' : typedChars > DOCUMENT_CHARS ? 'document' : 'long';
  return readPrompt(prompt, lines, { opening, length });
}
