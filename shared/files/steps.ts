/** Everything in a log that bears on a file, in the order that it happened. */

import { isAbsolute, join, normalize } from 'pathe';
import { type EditOutcome, editOutcome } from '#shared/transcript/edit-result.ts';
import { type FileChange, fileChange, loadedFiles, shellCommand } from '#shared/transcript/file-actions.ts';
import { type ChangeExcerpt, changeExcerpt, isChangeReminder, wholeOutput } from '#shared/transcript/file-notices.ts';
import { isNotebook } from '#shared/transcript/notebook.ts';
import { numberedRuns } from '#shared/transcript/numbered-lines.ts';
import { canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { readOutcome } from '#shared/transcript/read-result.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { excerptOf, type FileText, isWhole, lineCount, normalise } from './file-text.ts';
import { oncePerEvent } from './once.ts';
import type { DiskOrigin, HeldOrigin } from './results.ts';
import { MAY_PRINT_A_FILE, type Printout, printout } from './shell-effects.ts';

export type Content = FileText | 'absent' | 'unknown';

export type Step =
  | { type: 'seen'; event: HistoryEvent; origin: HeldOrigin; text: FileText }
  | { type: 'reminder'; event: HistoryEvent; excerpt: ChangeExcerpt }
  | { type: 'change'; event: HistoryEvent; change: FileChange; outcome: EditOutcome }
  | { type: 'missing'; event: HistoryEvent }
  | Sighting;

/** The file as it was at some time, known from outside the conversation. */
export interface Sighting {
  type: 'sighting';
  id: string;
  origin: DiskOrigin;
  time: number;
  content: Content;
  event: HistoryEvent | null;
  label?: string;
}

/** One spelling for a file, however the log names it. */
export function fileKey(path: string, cwd: string | null): string {
  const spelled = canonicalPath(path);
  if (spelled.startsWith('//') || spelled.startsWith('~')) return spelled;
  const relative = cwd !== null && !isAbsolute(spelled) && pathBelow(cwd, spelled) === null;
  return canonicalPath(relative ? join(canonicalPath(cwd), spelled) : normalize(spelled));
}

const parsedPrintout = oncePerEvent((history, call) => printout(shellCommand(history, call)));

const printoutOf = (history: History, call: HistoryEvent): Printout | null =>
  MAY_PRINT_A_FILE.test(call.label) && !call.label.includes('|') ? parsedPrintout(history, call) : null;

const FILE_CALLS = new Set(['read', 'edit', 'write', 'memory-write']);

/** The file of which a result or an attachment gives, or changes, a copy. */
export function fileOf(history: History, event: HistoryEvent): string | null {
  const { call } = event;
  let path: string | undefined;
  if (call?.kind === 'command') path = event.failed ? undefined : printoutOf(history, call)?.path;
  else if (call ? FILE_CALLS.has(call.kind) : event.name === 'file' || isChangeReminder(event)) path = event.path;
  // Anything else shows a notebook's JSON, which cannot be set against its cells.
  if (path && isNotebook(path) && !FILE_CALLS.has(call?.kind ?? '')) return null;
  return path ? fileKey(path, (call ?? event).environment.cwd) : null;
}

function printed(history: History, result: HistoryEvent, call: HistoryEvent): FileText | null {
  const [request, output] = [printoutOf(history, call), wholeOutput(history, result)];
  if (!request || output === null) return null;
  const text = request.numbered ? excerptOf(numberedRuns(output)).runs[0]?.text : normalise(output);
  if (text === undefined) return null;
  const ended = request.limit === null;
  return { runs: [{ start: request.start, text: ended ? `${text}\n` : text }], ended, trimmed: true };
}

/** Files come back right after a compaction; any other attached file was named in a prompt. */
function followsCompaction({ events }: History, event: HistoryEvent): boolean {
  for (let index = event.index - 1; index >= 0; index--) {
    const earlier = events[index];
    if (earlier?.agent !== event.agent) continue;
    if (earlier.kind === 'compaction' || earlier.kind === 'summary') return true;
    if (earlier.kind === 'prompt' || earlier.response !== undefined) return false;
  }
  return false;
}

function attachmentStep(history: History, event: HistoryEvent): Step | null {
  if (isChangeReminder(event)) return { type: 'reminder', event, excerpt: changeExcerpt(history, event) };
  const [file] = loadedFiles(history, event);
  if (!file || file.content === null) return null;
  const { startLine: start, totalLines } = file;
  const text = normalise(file.content);
  const ended = totalLines === null || start + lineCount(text) > totalLines;
  const origin = followsCompaction(history, event) ? 'reattachment' : 'mention';
  return { type: 'seen', event, origin, text: { runs: [{ start, text }], ended } };
}

function readStep(history: History, event: HistoryEvent): Step | null {
  const { call } = event;
  if (!call) return attachmentStep(history, event);
  if (call.kind === 'command') {
    const text = printed(history, event, call);
    return text && { type: 'seen', event, origin: 'shell', text };
  }
  if (call.kind !== 'read') {
    // An edit of a cell names no text to replace, so the copy is unknown after it.
    const { path = '' } = call;
    const change: FileChange | null =
      fileChange(history, call) ?? (isNotebook(path) ? { type: 'edit', path, replacements: [] } : null);
    return change && { type: 'change', event, change, outcome: editOutcome(history, event) };
  }
  const read = readOutcome(history, event);
  if (read.type !== 'text') return read.type === 'missing' ? { type: 'missing', event } : null;
  const text = { runs: [{ start: read.startLine, text: normalise(read.content) }], ended: read.reachesEnd };
  return { type: 'seen', event, origin: isWhole(text) ? 'read' : 'partial-read', text };
}

/** For an event that has a `fileOf`. */
export const stepOf = oncePerEvent(readStep);
