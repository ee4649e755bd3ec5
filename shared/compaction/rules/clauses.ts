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

/** A clause's strength in its company: a heading, a rule beside it, a contrast after it. */
function strengthInCompany(
  clauses: Clause[],
  position: number,
  grammar: Grammar,
  setting: Setting & { aside: boolean },
): number {
  const [previous, clause, next] = [clauses[position - 1], clauses[position] as Clause, clauses[position + 1]];
  const { text, role, link, strength } = clause;
  if (role === 'heading' || role === 'vetoed') return STRENGTH.none;
  const leads = !previous || previous.role === 'heading' || link === 'addition' || link === 'consequence';
  const isStatement = grammar.reason.test(text);

  if (setting.declared || clauses.slice(0, position).some((other) => other.role === 'heading')) {
    const isListed = role === 'plain' ? leads || !isStatement : leads && !grammar.moveOn.test(text);
    if (isListed && (setting.length !== 'document' || isRule(clause))) return STRENGTH.firm;
  }
  if (setting.length === 'document') {
    const isExplicit =
      strength === STRENGTH.firm && (grammar.negative.test(text) || (grammar.firm.test(text) && !isStatement));
    return isExplicit ? STRENGTH.likely : STRENGTH.none;
  }
  if (strength === STRENGTH.firm || role === 'task') return strength;
  if (!leads && isStatement && isRule(previous) && !grammar.negative.test(text))
    return Math.min(strength, Number(grammar.obliges.test(text)) * strength);

  // A faint cue just after a rule belongs to that rule.
  if (!leads && isRule(previous) && !grammar.likely.test(text) && !grammar.convention.test(text)) return STRENGTH.none;

  if (
    setting.afterRule &&
    !previous &&
    link === null &&
    isStatement &&
    !grammar.obliges.test(text) &&
    !grammar.convention.test(text)
  )
    return STRENGTH.none;

  const others = clauses.filter((other) => other !== clause);
  const isContrasted = next !== undefined && grammar.exclusion.test(next.text) && !grammar.momentary.test(text);
  const hasCompany = leads && others.some(isRule);
  const support = Number(!isStatement && hasCompany) + Number(setting.aside && (leads || !isStatement));
  const doubt =
    Number(setting.opening && !others.some((other) => other.strength === STRENGTH.firm)) +
    Number(
      setting.length === 'long' &&
        (!grammar.likely.test(text) || (grammar.momentary.test(text) && !grammar.negative.test(text))),
    );
  const own = isContrasted ? STRENGTH.likely : strength;
  return own === STRENGTH.none ? own : Math.min(STRENGTH.likely, own + support - doubt);
}

export function clausesOf(sentence: Span, grammar: Grammar, setting: Setting): Clause[] {
  const clauses = readClauses(sentence, grammar);
  const aside = grammar.aside.test(sentence.text);
  return clauses.map((clause, position) => ({
    ...clause,
    strength: strengthInCompany(clauses, position, grammar, { ...setting, aside }),
  }));
}
