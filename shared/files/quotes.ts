import type { Session } from '#shared/context/types.ts';
import { isMasked } from './agreement.ts';
import { contentOf } from './file-text.ts';
import { oncePerEvent } from './once.ts';
import { filesOf } from './session-files.ts';
import { type Change, comparePoints, isBefore, isExact, isText, type Use, type Version } from './versions.ts';

/** Shorter lines, such as `return nil` or `});`, could come from anywhere. */
const TELLING_LENGTH = 16;

export const squeeze = (line: string): string => line.replace(/\s+/g, ' ').trim();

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
    .between('reply', from.point, reread?.point ?? null)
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

/** In order. A quote that may have come before the change counts only if its conversation went on to meet the change. */
export function usesOf(session: Session, change: Change): Use[] {
  const files = filesOf(session);
  const metInSession =
    change.uses.length > 0 || (change.by.event?.agent === change.copy.event.agent && !isExact(change));
  if (!metInSession && staleQuotes(session, change, change.by).length === 0) return [];
  const uses = [...change.uses, ...staleQuotes(session, change, change.after)];
  return uses.sort((a, b) => comparePoints(files.pointOf(a.event), files.pointOf(b.event)));
}
