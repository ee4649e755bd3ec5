import { hasHan, type Span, split, wordCount } from '#shared/compaction/language/text.ts';
import type { Grammar } from './grammar.ts';

/** How strongly a clause says that it is meant to last. From `likely` up, it is a rule. */
export const STRENGTH = { none: 0, possible: 1, likely: 2, firm: 3 } as const;

/** `text` is the clause without its filler. */
export interface Clause extends Span {
  /** After "and" it is a point of its own, after "but" it completes the clause before, after "so" it follows from it. */
  link: 'addition' | 'contrast' | 'consequence' | null;
  role: 'heading' | 'task' | 'vetoed' | 'plain';
  strength: number;
}

/** What a sentence's surroundings say of it. */
export interface Setting {
  /** Under a heading that announces rules. */
  declared: boolean;
  /** The sentence before it is a rule, for which it may give the reason. */
  afterRule: boolean;
  /** The first of the conversation, which is usually the task. */
  opening: boolean;
  /** The longer a prompt, the more of its general statements describe and do not prescribe. */
  length: 'short' | 'long' | 'document';
}

/** A rule without a plain cue is a short one. */
const TERSE_WORDS = 12;

const LINKS = [
  ['addition', /\b(?:and|also|plus|btw)\b|另外|还有|而且/i],
  ['contrast', /\bbut\b|但/i],
  ['consequence', /\bso\b|所以/i],
] as const;

export const isRule = (clause: Clause): boolean => clause.strength >= STRENGTH.likely;

function strengthOf(text: string, grammar: Grammar): number {
  if (grammar.lasting.test(text) || grammar.firm.test(text)) return STRENGTH.firm;
  const isConvention = grammar.convention.test(text);
  if (grammar.likely.test(text)) return isConvention ? STRENGTH.firm : STRENGTH.likely;
  const words = wordCount(text);
  const hints = grammar.hints.filter((hint) => hint.test(text)).length + Number(isConvention);
  if (grammar.momentary.test(text) || words > TERSE_WORDS) return hints > 1 ? STRENGTH.possible : STRENGTH.none;
  return Math.min(STRENGTH.likely, hints + Number(words > 2 || (words > 1 && isConvention)));
}

function roleOf(text: string, grammar: Grammar): Clause['role'] {
  if (grammar.heading.test(text)) return 'heading';
  if (grammar.veto.test(text)) return 'vetoed';
  const lasts = grammar.lasting.test(text) || grammar.negative.test(text) || (hasHan(text) && grammar.firm.test(text));
  return grammar.task.test(text) && !lasts ? 'task' : 'plain';
}

/** The user's own clauses, each judged by its wording alone. */
function readClauses(sentence: Span, grammar: Grammar): Clause[] {
  const spans = split(sentence, grammar.clauseBreak);
  const reported = spans.findIndex(
    ({ text }) => grammar.report.test(text) && !grammar.lasting.test(text) && !grammar.negative.test(text),
  );
  return spans.slice(0, reported < 0 ? undefined : reported).flatMap((span) => {
    const filler = grammar.filler.exec(span.text)?.[0] ?? '';
    const text = span.text.slice(filler.length).replace(/[\s.!?:。！？]+$/, '');
    if (!text) return [];
    // What stands before a colon introduces the rest, and needs a plain cue to be a rule itself.
    const introduces = /[:：]/.test(sentence.text.charAt(span.end - sentence.start)) || /[:：]$/.test(span.text);
    const role = roleOf(text, grammar);
    const isFaint = introduces && !grammar.likely.test(text) && !grammar.firm.test(text);
    const start = span.start + filler.length;
    return {
      text,
      start,
      end: start + text.length,
      link: LINKS.find(([, words]) => words.test(filler))?.[0] ?? null,
      role,
      strength: role === 'plain' && !isFaint ? strengthOf(text, grammar) : STRENGTH.none,
    };
  });
}

/** A clause with everything around it. */
interface Place extends Setting {
  clause: Clause;
  earlier: Clause[];
  later: Clause[];
  grammar: Grammar;
  /** Its sentence is an aside from the task. */
  aside: boolean;
}

/** Whether it starts a point of its own. */
function leads({ clause: { link }, earlier }: Place): boolean {
  const previous = earlier.at(-1);
  return !previous || previous.role === 'heading' || link === 'addition' || link === 'consequence';
}

function isListedAsRule(place: Place): boolean {
  const { clause, earlier, grammar, declared, length } = place;
  if (!declared && !earlier.some(({ role }) => role === 'heading')) return false;
  if (length === 'document' && !isRule(clause)) return false;
  if (clause.role === 'task') return leads(place) && !grammar.moveOn.test(clause.text);
  return leads(place) || !grammar.reason.test(clause.text);
}

/** Whether it only explains or completes the rule just before it. */
function trailsRule(place: Place): boolean {
  const { clause, earlier, grammar, afterRule } = place;
  const previous = earlier.at(-1);
  const has = (cue: RegExp): boolean => cue.test(clause.text);
  const explains = has(grammar.reason) && !has(grammar.obliges) && !has(grammar.negative);
  if (!previous) return afterRule && clause.link === null && explains && !has(grammar.convention);
  return !leads(place) && isRule(previous) && (explains || (!has(grammar.likely) && !has(grammar.convention)));
}

/** How far its surroundings speak for or against a clause whose wording is not firm. */
function support(place: Place): number {
  const { clause, earlier, later, grammar, aside, opening, length } = place;
  const has = (cue: RegExp): boolean => cue.test(clause.text);
  const others = [...earlier, ...later];
  const isBan = has(grammar.negative) || grammar.exclusion.test(later[0]?.text ?? '');
  const inCompany = leads(place) && !has(grammar.reason) && others.some(isRule);
  const isAside = aside && (leads(place) || !has(grammar.reason));
  const isTheTask = opening && !isBan && !others.some(({ strength }) => strength === STRENGTH.firm);
  const describes = length === 'long' && (!has(grammar.likely) || (has(grammar.momentary) && !isBan));
  return Number(inCompany) + Number(isAside) - Number(isTheTask) - Number(describes);
}

function strengthInPlace(place: Place): number {
  const { clause, later, grammar, length } = place;
  const { text, role, strength } = clause;
  if (role === 'heading' || role === 'vetoed') return STRENGTH.none;
  if (isListedAsRule(place)) return STRENGTH.firm;
  if (length === 'document') {
    const commands = grammar.negative.test(text) || (grammar.firm.test(text) && !grammar.reason.test(text));
    return strength === STRENGTH.firm && commands ? STRENGTH.likely : STRENGTH.none;
  }
  if (strength === STRENGTH.firm || role === 'task') return strength;
  const isContrasted = grammar.exclusion.test(later[0]?.text ?? '') && !grammar.momentary.test(text);
  const own = isContrasted ? STRENGTH.likely : strength;
  return own === STRENGTH.none || trailsRule(place) ? STRENGTH.none : Math.min(STRENGTH.likely, own + support(place));
}

/** A sentence's clauses, each weighed by its wording and its surroundings. */
export function clausesOf(sentence: Span, grammar: Grammar, setting: Setting): Clause[] {
  const clauses = readClauses(sentence, grammar);
  const aside = grammar.aside.test(sentence.text);
  return clauses.map((clause, position) => {
    const [earlier, later] = [clauses.slice(0, position), clauses.slice(position + 1)];
    return { ...clause, strength: strengthInPlace({ ...setting, clause, earlier, later, grammar, aside }) };
  });
}
