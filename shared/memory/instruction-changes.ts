import { diffArrays } from 'diff';
import type { Session } from '#shared/context/types.ts';
import { type Finding, raise } from '#shared/findings/finding.ts';
import { loadedFiles } from '#shared/transcript/file-actions.ts';
import { changeExcerpt, isChangeReminder } from '#shared/transcript/file-notices.ts';
import { baseName, canonicalPath, displayPath } from '#shared/transcript/paths.ts';
import { isReload } from '#shared/transcript/startup.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { significantLines } from './markdown.ts';
import { INDEX_NAME } from './types.ts';

export const RELOAD_ADVICE =
  'Claude Code reads instruction files at start-up. The old text stays in context until /clear, /compact or a restart.';

/** A file that Claude Code loads by its name or place alone. */
export const isInstructionPath = (path: string): boolean =>
  /\/(?:CLAUDE(?:\.local)?|AGENTS)\.md$|\/\.claude\/rules\/.+\.md$/.test(canonicalPath(path));

interface Copy {
  event: HistoryEvent;
  text: string;
}

function linesDropped(before: string, after: string): string[] {
  const kept = new Set(significantLines(after));
  return significantLines(before).filter((line) => !kept.has(line));
}

/** A reminder shows the new text around each change, so an old line counts only where it falls within that. */
function linesReplaced(history: History, reminder: HistoryEvent, before: string): string[] {
  return changeExcerpt(history, reminder).runs.flatMap(({ start, lines }) => {
    const parts = diffArrays(significantLines(before), significantLines(lines.join('\n')));
    return parts.flatMap(({ removed, value }, at) => {
      if (!removed) return [];
      const opened = start === 1 || parts.slice(0, at).some(({ added }) => !added);
      const closed = parts.slice(at + 1).some(({ added }) => !added);
      return !opened ? [] : closed ? value : value.slice(0, parts[at + 1]?.count ?? 0);
    });
  });
}

function changeFinding(
  session: Session,
  event: HistoryEvent,
  path: string,
  copy: Copy | undefined,
  dropped: string[],
): Finding {
  const name = baseName(path) === INDEX_NAME ? INDEX_NAME : displayPath(path, session.cwd);
  const [quote] = dropped;
  const how = isChangeReminder(event)
    ? 'The model was sent an excerpt of the new text, as a reminder.'
    : 'On resume, the new text was appended to the conversation.';
  const old = copy
    ? `The copy loaded earlier stayed in context${quote ? `, with “${quote}”, which the file no longer says` : ''}.`
    : 'This format does not record the copy loaded at start-up, which stays in context.';
  return raise(session, {
    kind: 'instructions-changed',
    key: `${event.origin}:${path}`,
    severity: quote && name !== INDEX_NAME ? 'warning' : 'note',
    title: `${name} changed during the session, and the model kept its old text too.`,
    detail: `${how} ${old}`,
    advice: RELOAD_ADVICE,
    evidence: copy ? 'recorded' : 'inferred',
    path,
    quote,
    events: copy ? [event, copy.event] : [event],
    weight: quote ? 45 : 15,
    view: 'memory',
  });
}

/** Without a record of the load, only a file at or above the working directory is sure to have been in context. */
const loadsAtStart = (path: string, cwd: string | null): boolean =>
  /^CLAUDE/.test(baseName(path)) &&
  `${canonicalPath(cwd ?? '')}/`.startsWith(canonicalPath(path).replace(/(?:\.claude\/)?[^/]+$/, ''));

/** Edits to instruction files that the session heard of while it still held the old text. */
export function instructionChanges(session: Session): Finding[] {
  const { history, replay } = session;
  const copies = new Map<string, Copy>();
  const findings: Finding[] = [];
  const stillHeld = (copy: Copy, event: HistoryEvent): boolean => {
    const request = replay.requestAt(event);
    return request !== undefined && replay.carries(request, event) && replay.carries(request, copy.event);
  };
  for (const event of history.events) {
    if (event.agent !== null || event.abandoned) continue;
    if (isChangeReminder(event) && event.path) {
      const copy = copies.get(event.path);
      if (copy ? stillHeld(copy, event) : loadsAtStart(event.path, session.cwd)) {
        findings.push(
          changeFinding(session, event, event.path, copy, copy ? linesReplaced(history, event, copy.text) : []),
        );
      }
    }
    if (event.kind !== 'instructions') continue;
    for (const { path, content } of loadedFiles(history, event)) {
      const copy = copies.get(path);
      if (content === null) continue;
      if (copy && isReload(history, event) && stillHeld(copy, event)) {
        findings.push(changeFinding(session, event, path, copy, linesDropped(copy.text, content)));
      }
      copies.set(path, { event, text: content });
    }
  }
  // The index gains lines all the time, and one file edited many times is one matter.
  const notable = findings.filter(({ path = '', quote }) => quote || baseName(path) !== INDEX_NAME);
  return [...Map.groupBy(notable, ({ path }) => path).values()].flatMap(
    (group) => group.find(({ severity }) => severity === 'warning') ?? group.slice(0, 1),
  );
}
