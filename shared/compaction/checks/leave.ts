import { termsOf } from '#shared/compaction/language/terms.ts';
import { inMainConversation } from '#shared/compaction/links.ts';
import { typedPart } from '#shared/compaction/rules/clauses.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import type { Check } from './check.ts';

/** "Now push it" lifts "never push" for that turn; "why did you push?" does not. */
function asksFor(prompt: string, { subject }: Check): boolean {
  const wanted = termsOf(subject).filter(({ sense }) => sense !== 'git');
  const said = termsOf(prompt.replace(/\b(?:why|who|what|how)\b[^.?!\n]*/gi, ''));
  return wanted.length > 0 && wanted.every(({ sense }) => said.some((term) => term.sense === sense && !term.negated));
}

/** An offer stands at the end of a reply. */
const OFFER_CHARS = 600;

const offerIn = (reply: string): string =>
  reply
    .slice(-OFFER_CHARS)
    .match(/[^.?？\n]*[?？]/g)
    ?.at(-1) ?? '';

const ASSENT = /^\W*(?:y|yes|yeah|yep|sure|ok(?:ay)?|go (?:ahead|for it)|do it|please do)\b|^(?:好|可以|行|嗯|是)/i;

/** Whether the user, in a call's turn, asked for the banned thing or agreed to the model's offer of it. */
export function hadLeave(history: History, call: HistoryEvent, check: Check, given: readonly HistoryEvent[]): boolean {
  const { index, turn } = inMainConversation(history, call);
  const earlier = history.events.slice(0, index).filter(({ agent, abandoned }) => agent === null && !abandoned);
  const said = earlier.filter(
    (event) =>
      event.turn === turn &&
      (event.kind === 'prompt' || event.kind === 'local-command') &&
      event.sent &&
      !given.includes(event),
  );
  return said.some((event) => {
    const text = typedPart(history.text(event));
    if (event.kind === 'local-command')
      return asksFor(/<command-name>(.*?)<|^(\/\S+)/.exec(text)?.slice(1).join('') ?? '', check);
    const reply = ASSENT.test(text) && earlier.findLast((other) => other.kind === 'reply' && other.index < event.index);
    return asksFor(text, check) || (reply ? asksFor(offerIn(history.text(reply)), check) : false);
  });
}
