import type { Session } from '#shared/context/types.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { isMasked } from './agreement.ts';
import { contentOf, holds } from './file-text.ts';
import { oncePerEvent } from './once.ts';
import { filesOf } from './session-files.ts';
import {
  type Change,
  comparePoints,
  isBefore,
  isExact,
  isText,
  isWritten,
  type Use,
  type Version,
} from './versions.ts';

/** Shorter lines, such as `return nil` or `});`, could come from anywhere. */
const TELLING_LENGTH = 16;
const TELLING_SPAN = 10;

export const squeeze = (line: string): string => line.replace(/\s{2,}|[^\S ]/g, ' ').trim();

export const codeBlocks = (markdown: string): string[] =>
  [...markdown.matchAll(/^[ \t]*(`{3,}|~{3,})[^\n]*\n([\s\S]*?)^[ \t]*\1/gm)].map((match) => match[2] ?? '');

/** A line of code without the sign that a patch puts before it. */
export const unsigned = (line: string): string => squeeze(line.replace(/^\s*[-+](?![-+])/, ''));

const isTelling = (line: string): boolean => line.length >= TELLING_LENGTH && !isMasked(line);

const tellingLines = (text: string): Set<string> => new Set(text.split('\n').map(unsigned).filter(isTelling));

interface Quotation {
  /** For each code block, the lines that it takes to be in a file. */
  blocks: string[][];
  all: Set<string>;
}

export const quotationOf = oncePerEvent((history, reply): Quotation => {
  const code = codeBlocks(history.text(reply));
  const blocks = code.map((block) => [...tellingLines(block.replace(/^(?:\+|--- |@@ |diff ).*/gm, ''))]);
  return { blocks, all: tellingLines(code.join('\n')) };
});

/** Replies that show lines of the old copy which the change removed, with no sign of knowing the new ones. */
function staleQuotes(session: Session, { copy, by, shown, reread }: Change, from: Version): Use[] {
  const present = isText(shown?.content) ? contentOf(shown.content) : null;
  if (present === null || !copy.copy) return [];
  const files = filesOf(session);
  const replies = files
    .between('code', from.point, reread?.point ?? null)
    .filter((reply) => reply.agent === copy.event.agent && reply.abandoned === copy.event.abandoned)
    .filter((reply) => quotationOf(session.history, reply).all.size > 0);
  if (replies.length === 0) return [];

  const [held, current] = [tellingLines(copy.copy.runs.map((run) => run.text).join('\n')), tellingLines(present)];
  return replies.flatMap((event): Use | [] => {
    const { blocks, all } = quotationOf(session.history, event);
    if ([...all].some((line) => current.has(line) && !held.has(line))) return [];
    const quote = blocks
      .filter((lines) => 2 * lines.filter((line) => held.has(line)).length >= lines.length)
      .flat()
      .find((line) => held.has(line) && !current.has(line));
    return quote ? { type: 'quoted', event, quote, certain: isBefore(by.point, files.pointOf(event)) } : [];
  });
}

/** What prose sets in backticks or quotation marks, if it is long enough to tell. */
const spansIn = (prose: string): string[] =>
  [...prose.matchAll(/`([^`\n]+)`|"([^"\n]+)"|“([^”\n]+)”/g)]
    .map((span) => span[1] ?? span[2] ?? span[3] ?? '')
    .filter((span) => span.length >= TELLING_SPAN && !isMasked(span));

/**
 * Replies that cite, in passing, words that a subagent had removed. A reply can also be telling of the removal, so this
 * counts only in a later turn, and for words that nothing since the copy was made has brought up.
 */
function staleCitations(session: Session, { copy, by, shown, reminder, reread }: Change): Use[] {
  const present = isText(shown?.content) ? contentOf(shown.content) : null;
  const held = copy.copy;
  if (present === null || !held || copy.event.agent !== null || !by.event?.agent || !isWritten(by)) return [];
  const [{ history }, files] = [session, filesOf(session)];
  const inMain = ({ agent, abandoned }: HistoryEvent): boolean => agent === null && abandoned === copy.event.abandoned;
  const end = (reminder ?? reread)?.point ?? null;
  const asked = files.between('prompt', by.point, end).find(inMain);
  const replies = asked ? files.between('reply', files.pointOf(asked), end).filter(inMain) : [];
  return replies.flatMap((event): Use | [] => {
    const spans = spansIn(history.text(event));
    if (spans.some((span) => present.includes(span) && !holds(held, span))) return [];
    const since = (): HistoryEvent[] => history.events.slice(copy.event.index + 1, event.index).filter(inMain);
    const quote = spans.find(
      (span) =>
        holds(held, span) && !present.includes(span) && !since().some((other) => history.text(other).includes(span)),
    );
    return quote ? { type: 'quoted', event, quote, certain: true } : [];
  });
}

/** In order. A quote that may have come before the change counts only if its conversation went on to meet the change. */
export function usesOf(session: Session, change: Change): Use[] {
  const files = filesOf(session);
  const metInSession =
    change.uses.length > 0 || (change.by.event?.agent === change.copy.event.agent && !isExact(change));
  const counts = metInSession || staleQuotes(session, change, change.by).length > 0;
  const quotes = counts ? staleQuotes(session, change, change.after) : [];
  const uses = [...change.uses, ...(quotes.length > 0 ? quotes : staleCitations(session, change))];
  return uses.sort((a, b) => comparePoints(files.pointOf(a.event), files.pointOf(b.event)));
}
