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
import { english } from './english.ts';
import { type Grammar, STRENGTH } from './grammar.ts';

export interface Statement {
  /** `retraction` takes back the rules that it names; `undo` the latest one if it names none. */
  type: 'rule' | 'retraction' | 'undo';
  /** Verbatim. */
  quote: string;
  firm: boolean;
}

interface Clause extends Span {
  /** Without its filler. */
  core: string;
  /** After "and" or "also" it is a point of its own; after "but" it completes the clause before. */
  link: 'addition' | 'contrast' | null;
  strength: number;
  role: 'heading' | 'task' | 'vetoed' | 'plain';
}

/** What a sentence's surroundings say of it. */
interface Setting {
  /** Under a heading that announces rules. */
  declared: boolean;
  /** Another sentence of its prompt is a rule. */
  amongRules: boolean;
  /** Its prompt is long, or holds pasted text, where general statements are mostly description. */
  rambles: boolean;
  /** How much its place in the conversation adds to, or takes from, its wording. */
  bias: number;
}

const MAX_SENTENCE = 600;
const MAX_RULE_WORDS = 32;
/** A rule without a plain cue is a short one. */
const TERSE_WORDS = 12;
const CHATTY_WORDS = 50;
/** Beyond this a prompt is a specification or a document, where "must" and "should" describe the product. */
const DOCUMENT_CHARS = 1500;

function strengthOf(core: string, grammar: Grammar): number {
  if (grammar.lasting.test(core) || grammar.firm.test(core)) return STRENGTH.firm;
  const isConvention = grammar.convention.test(core);
  if (grammar.likely.test(core)) return isConvention ? STRENGTH.firm : STRENGTH.likely;
  const words = wordCount(core);
  const hints = grammar.hints.filter((hint) => hint.test(core)).length + Number(isConvention);
  if (grammar.momentary.test(core) || words > TERSE_WORDS) return hints > 1 ? STRENGTH.possible : STRENGTH.none;
  return Math.min(STRENGTH.likely, hints + Number(words > 2 || (words > 1 && isConvention)));
}

function roleOf(core: string, grammar: Grammar): Clause['role'] {
  if (grammar.heading.test(core)) return 'heading';
  if (grammar.veto.test(core)) return 'vetoed';
  const lasts = grammar.lasting.test(core) || grammar.negative.test(core) || (hasHan(core) && grammar.firm.test(core));
  return grammar.task.test(core) && !lasts ? 'task' : 'plain';
}

function clausesOf(sentence: Span, grammar: Grammar): Clause[] {
  const spans = split(sentence, grammar.clauseBreak);
  const reported = spans.findIndex(
    ({ text }) => grammar.report.test(text) && !grammar.lasting.test(text) && !grammar.negative.test(text),
  );
  return spans.slice(0, reported < 0 ? undefined : reported).flatMap((span) => {
    const filler = grammar.filler.exec(span.text)?.[0] ?? '';
    const core = span.text.slice(filler.length).replace(/[\s.!?:。！？]+$/, '');
    if (!core) return [];
    const role = roleOf(core, grammar);
    // "Make sure" and "please" belong to the rule; "ok so" does not.
    const start = span.start + (/sure|remember|记得/i.test(filler) ? 0 : filler.length);
    return {
      text: span.text,
      start,
      end: span.start + filler.length + core.length,
      core,
      link: /\b(?:and|also|plus|btw)\b|另外|还有|而且/i.test(filler)
        ? 'addition'
        : /\bbut\b|但/i.test(filler)
          ? 'contrast'
          : null,
      role,
      strength: role === 'plain' ? strengthOf(core, grammar) : STRENGTH.none,
    };
  });
}

/** Raises the clauses whose company speaks for them: a heading, a rule beside them, a reason after them. */
function weigh(clauses: Clause[], grammar: Grammar, setting: Setting): void {
  const hasRule = setting.amongRules || clauses.some(({ strength }) => strength >= STRENGTH.likely);
  const hasTask = clauses.some(({ role }) => role === 'task');
  let { declared } = setting;
  for (const [position, clause] of clauses.entries()) {
    declared ||= clause.role === 'heading';
    if (clause.role === 'heading' || clause.role === 'vetoed') continue;
    const isFirst = position === 0 || clause.link === 'addition' || clauses[position - 1]?.role === 'heading';
    const isReason = grammar.reason.test(clause.core);
    if (declared && (clause.role === 'plain' ? isFirst || !isReason : isFirst && !grammar.moveOn.test(clause.core))) {
      clause.strength = STRENGTH.firm;
    } else if (clause.strength > STRENGTH.none && clause.strength < STRENGTH.firm) {
      const next = clauses[position + 1];
      const explained = next !== undefined && next.role !== 'task' && grammar.reason.test(next.core) && !isReason;
      const explains = !isFirst && isReason && clause.strength === STRENGTH.possible;
      const supported =
        !explains &&
        ((hasRule && isFirst && !isReason) || (explained && !hasTask && position === 0 && !setting.rambles));
      const bias = explains ? 0 : setting.bias - Number(setting.rambles && !grammar.likely.test(clause.core));
      clause.strength = Math.min(STRENGTH.likely, clause.strength + Number(supported) + bias);
    } else if (clause.strength === STRENGTH.firm && setting.bias < -1) {
      clause.strength =
        grammar.negative.test(clause.core) || grammar.lasting.test(clause.core) ? STRENGTH.likely : STRENGTH.none;
    }
  }
}

const isRule = (clause: Clause): boolean => clause.strength >= STRENGTH.likely;

/** Whether `clause` belongs to the same rule as the clauses before it. */
function continues(open: Clause[], clause: Clause, grammar: Grammar, isList: boolean): boolean {
  const previous = open.at(-1);
  if (previous?.role !== 'plain' && !open.some(isRule)) return false;
  if (!previous || clause.role === 'heading' || clause.role === 'vetoed') return false;
  if (grammar.condition.test(previous.core) && open.length === 1) return clause.link !== 'addition';
  if (!isRule(clause) && (grammar.reason.test(clause.core) || !open.some(isRule))) return false;
  if (clause.link === 'contrast') return isRule(clause);
  if (grammar.dependent.test(clause.core) && (clause.link === null || isRule(clause))) return true;
  if (clause.link === 'addition')
    return !isList && open.length === 1 && [previous, clause].every(({ core }) => /^no \S+(?: \S+)?$/i.test(core));
  if (!isRule(clause)) return clause.role === 'plain';
  if (!open.some(isRule))
    return (
      !grammar.reason.test(previous.core) &&
      wordCount(previous.core) > 1 &&
      (wordCount(clause.core) <= 4 || hasHan(clause.core)) &&
      grammar.negative.test(clause.core)
    );
  // "Use X, never Y" is one rule, unless each half has a subject of its own.
  const standsAlone =
    !hasHan(clause.core) &&
    wordCount(clause.core) > 3 &&
    wordCount(previous.core) > 1 &&
    !/^no\b/i.test(clause.core) &&
    !/^only\b/i.test(previous.core);
  return (
    !isList &&
    !standsAlone &&
    !/^we(?:'re| are)\b/i.test(previous.core) &&
    grammar.negative.test(previous.core) !== grammar.negative.test(clause.core)
  );
}

/** Runs of clauses that each make one rule. */
function group(clauses: Clause[], grammar: Grammar): Clause[][] {
  const isList = clauses.filter((clause) => isRule(clause) && clause.link === null).length > 2;
  const groups: Clause[][] = [];
  for (const clause of clauses) {
    const open = groups.at(-1) ?? [];
    if (continues(open, clause, grammar, isList)) open.push(clause);
    else groups.push([clause]);
  }
  const isFrame = ({ core }: Clause): boolean => grammar.condition.test(core) && !grammar.likely.test(core);
  return groups.filter((members) => members.some(isRule) && !members.every(isFrame));
}

function readSentence(
  prompt: string,
  sentence: Span,
  setting: Setting,
): { statements: Statement[]; announces: boolean } {
  const grammar = hasHan(sentence.text) ? chinese : english;
  const statements: Statement[] = [];
  if (sentence.text.length > MAX_SENTENCE) return { statements, announces: false };
  const isQuestion = grammar.question.test(sentence.text);
  const isPassing = grammar.passing.test(sentence.text) && !grammar.lasting.test(sentence.text);
  const bias = setting.bias + Number(grammar.aside.test(sentence.text));
  const clauses = clausesOf(sentence, grammar);
  const isFirm = clauses.some(({ strength }) => strength === STRENGTH.firm);
  weigh(clauses, grammar, { ...setting, bias: isFirm && bias === -1 ? 0 : bias });
  const retracts = (clause: Clause): boolean => grammar.retraction.test(clause.core) && !grammar.firm.test(clause.core);
  if (!isQuestion && !isPassing && clauses.some(retracts)) {
    const quote = clauses
      .filter((clause) => retracts(clause) || !isRule(clause))
      .map(({ start, end }) => prompt.slice(start, end));
    statements.push({
      type: grammar.bareRetraction.test(sentence.text) ? 'undo' : 'retraction',
      quote: quote.join(', '),
      firm: false,
    });
  }
  const candidates = clauses.filter(
    (clause) => !retracts(clause) || (grammar.negative.test(clause.core) && !hasHan(clause.core)),
  );
  for (const members of group(candidates, grammar)) {
    const quote = prompt.slice(members[0]?.start, members.at(-1)?.end);
    const firm = members.some(({ strength }) => strength === STRENGTH.firm);
    // A rule may come before a question in one breath, but not inside it.
    const asked =
      isQuestion && (!firm || members.at(-1) === clauses.at(-1) || grammar.question.test(clauses[0]?.text ?? ''));
    const words = wordCount(quote);
    if (!asked && !isPassing && words > 1 && words <= MAX_RULE_WORDS) statements.push({ type: 'rule', quote, firm });
  }
  const announces =
    clauses.at(-1)?.role === 'heading' ||
    (clauses[0]?.role === 'heading' && !/[.。!]$/.test(sentence.text) && /[:：]/.test(sentence.text));
  return { statements, announces: announces && !isQuestion };
}

function readPrompt(prompt: string, typed: string, isOpening: boolean, amongRules: boolean): Statement[] {
  const isDocument = typed.replaceAll('\n', '').length > DOCUMENT_CHARS;
  const rambles = wordCount(prompt) > CHATTY_WORDS || prompt.split('\n').length > 3;
  const statements: Statement[] = [];
  let heading = 'none' as 'none' | 'open' | 'list';
  let isTask = isOpening;
  for (const line of split(whole(typed), /\n/g)) {
    const marker = LIST_MARKER.exec(line.text)?.[0] ?? '';
    const isTitle = line.text.startsWith('#');
    if (isTitle || (heading === 'list' && !marker)) heading = 'none';
    if (heading === 'open' && marker) heading = 'list';
    const item = { ...line, text: line.text.slice(marker.length), start: line.start + marker.length };
    for (const [position, sentence] of sentences(item).entries()) {
      const declared = heading === 'open' || (heading === 'list' && position === 0);
      const found = readSentence(prompt, sentence, {
        declared,
        amongRules,
        rambles,
        bias: isDocument ? -3 : -Number(isTask),
      });
      if (!isTitle) statements.push(...found.statements);
      if (found.announces) heading = 'open';
      isTask = false;
    }
    if (heading === 'open' && isDocument && !isTitle && !/[:：]$/.test(line.text)) heading = 'none';
  }
  return statements;
}

/** The standing instructions in one prompt, and what it takes back, in order. */
export function statementsIn(prompt: string, isOpening: boolean): Statement[] {
  const typed = typedText(prompt);
  const statements = readPrompt(prompt, typed, isOpening, false);
  // Rules come in company, so beside one a faint cue counts.
  const isCompany = wordCount(prompt) <= CHATTY_WORDS && statements.some(({ type }) => type === 'rule');
  return isCompany ? readPrompt(prompt, typed, isOpening, true) : statements;
}
