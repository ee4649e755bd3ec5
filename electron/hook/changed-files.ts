import { existsSync, statSync } from 'node:fs';
import type { Session } from '#shared/context/types.ts';
import { agrees } from '#shared/files/agreement.ts';
import { contentOf, type FileText, isWhole, savedText } from '#shared/files/file-text.ts';
import { latestCopy } from '#shared/files/lookup.ts';
import { filesOf } from '#shared/files/session-files.ts';
import { type Step, stepOf } from '#shared/files/steps.ts';
import { Tracker } from '#shared/files/tracker.ts';
import type { HeldVersion } from '#shared/files/versions.ts';
import { loadedText } from '#shared/memory/markdown.ts';
import { displayPath, isMemoryPath } from '#shared/transcript/paths.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import type { HookCall } from './hook.ts';

const HEADING =
  'Afterimage: these files have changed on disk since you last saw them. Read them again before relying on them.';
const MAX_LISTED = 40;

const givesWholeFile = (step: Step): boolean =>
  (step.type === 'seen' && isWhole(step.text)) ||
  (step.type === 'change' && step.change.type === 'write' && step.outcome.type === 'applied');

/** Only the steps since the model last had the whole file matter, which spares reading most of a long session. */
function heldCopy(session: Session, key: string, events: readonly HistoryEvent[]): HeldVersion | undefined {
  const steps: [Step, HistoryEvent][] = [];
  for (const event of events.toReversed()) {
    const step = stepOf(session.history, event);
    if (step?.type === 'missing' && steps.length === 0) return undefined;
    if (step) steps.unshift([step, event]);
    if (step && givesWholeFile(step)) break;
  }
  // Claude Code keeps the model up to date on a file that it knows only from reminders, such as CLAUDE.md.
  if (steps.every(([step]) => step.type === 'reminder')) return undefined;
  const tracker = new Tracker();
  for (const [step, event] of steps) tracker.take(step, filesOf(session).pointOf(event));
  return latestCopy({ key, versions: tracker.versions, changes: tracker.changes });
}

/** Claude Code rewrites a note's frontmatter as it saves it. */
function isCurrent(path: string, copy: FileText, disk: string): boolean {
  if (agrees(copy, savedText(path, disk))) return true;
  const whole = isMemoryPath(path) ? contentOf(copy) : null;
  return whole !== null && loadedText(whole) === loadedText(disk);
}

/** Whether an earlier prompt already brought this line, and the file has not changed again since. */
const wasTold = ({ history }: Session, seen: HistoryEvent, line: string, changed: number): boolean =>
  history.events.some(
    (event) =>
      event.kind === 'hook' &&
      event.index > seen.index &&
      event.sent &&
      (event.time ?? 0) >= changed &&
      history.text(event).includes(line),
  );

/** A change before this time is older than both the model's last look at the file and the last check of it. */
function settledBy({ history }: Session, events: readonly HistoryEvent[]): number {
  const answered = history.events.findLastIndex(({ response }) => response !== undefined);
  const prompt = history.events.findLast(({ kind, index }) => kind === 'prompt' && index < answered);
  const time = Math.min(prompt?.time ?? 0, events.findLast(({ failed }) => !failed)?.time ?? 0);
  return time <= Date.now() ? time : 0;
}

/** A gone file needs no comparing: it is enough that the model last knew it to be there. */
function lastSeen({ history }: Session, events: readonly HistoryEvent[]): HistoryEvent | undefined {
  const last = events.findLast((event) => {
    const step = stepOf(history, event);
    return step && step.type !== 'reminder' && (step.type !== 'change' || step.outcome.type === 'applied');
  });
  return last && stepOf(history, last)?.type !== 'missing' ? last : undefined;
}

function changeOf(call: HookCall, session: Session, key: string, events: readonly HistoryEvent[]): string | null {
  const local = call.workspace.locate(key);
  if (local === null || events.length === 0) return null;
  const name = displayPath(key, call.cwd);
  if (!existsSync(local)) {
    const [seen, line] = [lastSeen(session, events), `- ${name} (deleted)`];
    return seen && !wasTold(session, seen, line, 0) ? line : null;
  }
  const changed = statSync(local).ctimeMs;
  if (changed < settledBy(session, events)) return null;
  const [held, disk, line] = [heldCopy(session, key, events), call.workspace.read(key), `- ${name} (changed)`];
  if (!held?.copy || disk.state !== 'text' || isCurrent(key, held.copy, disk.text)) return null;
  return wasTold(session, held.event, line, changed) ? null : line;
}

/** The files whose latest copy in the main conversation is no longer what is on disk. */
export function changedFiles(call: HookCall, session: Session): string | null {
  const lines: string[] = [];
  for (const [key, events] of filesOf(session).events) {
    const own = events.filter(({ agent, abandoned }) => agent === null && !abandoned);
    const line = changeOf(call, session, key, own);
    if (line) lines.push(line);
    if (lines.length > MAX_LISTED) break;
  }
  return lines.length > 0 ? [HEADING, ...lines.fill('- and others', MAX_LISTED)].join('\n') : null;
}
