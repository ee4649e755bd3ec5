import { oncePerEvent } from '#shared/files/once.ts';
import { quickHash } from '#shared/transcript/text.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import type { Decision } from './decisions.ts';
import { squash } from './language/text.ts';
import { type Statement, statementsIn } from './rules/extract.ts';
import { followRules, type StandingRule } from './rules/standing.ts';
import type { Instruction } from './types.ts';

export interface GivenRule extends Omit<StandingRule<HistoryEvent>, 'firm'> {
  id: string;
  standing: Instruction['standing'];
}

export const instructionId = (event: HistoryEvent, quote: string): string =>
  `${event.origin}:${quickHash(quote).toString(36)}`;

/** Events outlive a session's growth, so a live session reads each prompt once. */
export const statementsOf = oncePerEvent((history, prompt): Statement[] =>
  statementsIn(history.text(prompt), prompt.turn <= 1),
);

/** The prompts that the conversation held: at its end, or at an event on a branch that was later abandoned. */
function promptsOnBranch({ events }: History, tip: HistoryEvent | null): HistoryEvent[] {
  const prompts = events
    .slice(0, tip?.index)
    .filter(({ kind, agent, sent }) => kind === 'prompt' && agent === null && sent);
  const fork = tip ? prompts.findLastIndex(({ abandoned }) => !abandoned) : prompts.length;
  return prompts.filter(({ abandoned }, position) => !abandoned || position > fork);
}

/** The rules that the user gave or marked on one branch, in order. A mark replaces the rule that it overlaps. */
export function rulesOnBranch(history: History, decisions: Decision[], abandonedTip: HistoryEvent | null): GivenRule[] {
  const marked = decisions.flatMap(({ instruction, mark }): GivenRule[] => {
    const event = mark && history.event(mark.event);
    return mark && event
      ? [{ id: instruction, quote: mark.quote, standing: 'marked', given: [event], revoked: null }]
      : [];
  });
  const isMarked = ({ quote, given }: StandingRule<HistoryEvent>): boolean =>
    marked.some(
      (mark) =>
        mark.given[0] === given[0] &&
        (squash(mark.quote).includes(squash(quote)) || squash(quote).includes(squash(mark.quote))),
    );
  const prompts = promptsOnBranch(history, abandonedTip).map((place) => ({
    place,
    statements: statementsOf(history, place),
  }));
  const found = followRules(prompts)
    .filter((rule) => !isMarked(rule))
    .map(
      ({ quote, firm, given, revoked }): GivenRule => ({
        id: instructionId(given[0], quote),
        quote,
        standing: firm ? 'firm' : 'likely',
        given,
        revoked,
      }),
    );
  return [...found, ...marked].sort((a, b) => a.given[0].index - b.given[0].index);
}
