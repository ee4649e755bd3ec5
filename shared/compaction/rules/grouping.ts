import { hasHan, wordCount } from '#shared/compaction/language/text.ts';
import { type Clause, isRule } from './clauses.ts';
import type { Grammar } from './grammar.ts';

const SHORT_BAN = /^no \S+(?: \S+)?$/i;

/**
 * People join two rules with "and"; after a bare comma, the second clause is the other side of the first.
 * A convention stands by itself, though: "use tabs, never mock the database" is two rules.
 */
function isOtherSide(previous: Clause, clause: Clause, grammar: Grammar, rules: Clause[]): boolean {
  const isOpposed = grammar.negative.test(previous.text) !== grammar.negative.test(clause.text);
  const isFragment = wordCount(clause.text) <= 3 || /^no\b/i.test(clause.text) || /^only\b/i.test(previous.text);
  if (isOpposed && (isFragment || hasHan(clause.text))) return true;
  return rules.length <= 2 && (isOpposed || isRule(previous)) && !grammar.convention.test(previous.text);
}

/** Whether `clause` belongs to the same rule as the run of clauses before it. */
function continues(run: Clause[], clause: Clause, grammar: Grammar, rules: Clause[]): boolean {
  const isList = rules.filter(({ link }) => link === null).length > 2;
  const previous = run.at(-1);
  const hasRule = run.some(isRule);
  if (!previous || previous.role === 'heading' || clause.role === 'heading' || clause.role === 'vetoed') return false;
  // "Look but don't write" and "…, every time" make a rule of what would be a single step.
  const completes = wordCount(clause.text) <= 2 && (clause.link === 'contrast' || grammar.dependent.test(clause.text));
  if (previous.role !== 'plain' && !hasRule) return completes && isRule(clause);
  if (run.length === 1 && grammar.condition.test(previous.text)) return clause.link !== 'addition';
  if (!isRule(clause)) {
    return (
      hasRule &&
      clause.link === null &&
      !grammar.reason.test(clause.text) &&
      (clause.role === 'plain' || grammar.dependent.test(clause.text))
    );
  }
  if (clause.link === 'contrast' || grammar.dependent.test(clause.text)) return true;
  if (clause.link !== null) return !isList && SHORT_BAN.test(previous.text) && SHORT_BAN.test(clause.text);
  if (!hasRule && (grammar.reason.test(previous.text) || wordCount(previous.text) < 2)) return false;
  return !isList && !/^we(?:'re| are)\b/i.test(previous.text) && isOtherSide(previous, clause, grammar, rules);
}

/** The runs of a sentence's clauses that each make one rule. */
export function rulesAmong(clauses: Clause[], grammar: Grammar): Clause[][] {
  const runs: Clause[][] = [];
  for (const clause of clauses) {
    const run = runs.at(-1) ?? [];
    if (continues(run, clause, grammar, clauses.filter(isRule))) run.push(clause);
    else runs.push([clause]);
  }
  const isFrame = ({ text }: Clause): boolean => grammar.condition.test(text) && !grammar.likely.test(text);
  return runs.filter((run) => run.some(isRule) && !run.every(isFrame));
}
