import { toolInput } from './file-actions.ts';
import { asArray, asNumber, asObject, asString, asStrings } from './json.ts';
import { blocksOf } from './text.ts';
import type { History, HistoryEvent } from './types.ts';

/** Readers for what a loss of context leaves in the log, and for what it puts at risk. */

export const recordId = (event: HistoryEvent): string => event.origin.slice(0, event.origin.lastIndexOf(':'));

export interface BoundaryFacts {
  trigger: string | null;
  tokensBefore: number | null;
  /** Only one part of the conversation was summarised. */
  partial: boolean;
  /** The records that stay in the context: by id, or as a range. */
  kept: string[];
  keptRange: { head: string; tail: string } | null;
}

export function boundaryFacts(history: History, boundary: HistoryEvent): BoundaryFacts {
  const record = history.record(boundary);
  const metadata = asObject(record.compactMetadata ?? record.microcompactMetadata);
  const segment = asObject(metadata.preservedSegment);
  const [head, tail] = [asString(segment.headUuid), asString(segment.tailUuid)];
  return {
    trigger: asString(metadata.trigger) ?? null,
    tokensBefore: asNumber(metadata.preTokens) || null,
    partial: metadata.messagesSummarized !== undefined,
    kept: asStrings(asObject(metadata.preservedMessages).uuids),
    keptRange: head && tail ? { head, tail } : null,
  };
}

/** Of a partial compaction: `from` keeps the start of the conversation, `up_to` its end. */
export const summaryDirection = (history: History, summary: HistoryEvent): string | null =>
  asString(asObject(history.record(summary).summarizeMetadata).direction) ?? null;

export const holdsImage = (history: History, event: HistoryEvent): boolean =>
  event.kind === 'image' ||
  (event.kind === 'result' &&
    blocksOf(history.block(event).content).some(({ type }) => type === 'image' || type === 'document'));

/** The size that a `<persisted-output>` stub gives for the whole output. */
export const previewedSize = (history: History, result: HistoryEvent): string | null =>
  /too large \(([^)\n]{1,20})\)/i.exec(history.text(result))?.[1] ?? null;

/** Whether the user or a hook turned the call down, so that it never ran. */
export const wasDenied = (history: History, result: HistoryEvent): boolean =>
  result.failed &&
  (history.record(result).toolDenialKind !== undefined ||
    /^(?:<tool_use_error>)?(?:Error: )?(?:The user doesn't want|Permission (?:to|for) |PreToolUse|Hook |Blocked|Cancelled|Sibling tool)|requires? approval/.test(
      history.text(result),
    ));

/** The to-do items still open after these events, each with the call that last named it. */
export function openTasks(history: History, events: readonly HistoryEvent[]): { text: string; call: HistoryEvent }[] {
  let open = new Map<string, { text: string; call: HistoryEvent }>();
  for (const call of events) {
    if (call.kind !== 'tool' || !/^(?:TodoWrite|TaskCreate|TaskUpdate)$/.test(call.name ?? '') || call.result?.failed)
      continue;
    const input = toolInput(history, call);
    if (call.name === 'TodoWrite') {
      const todos = asArray(input.todos)
        .map(asObject)
        .filter(({ status }) => status !== 'completed');
      open = new Map(todos.map(({ content }) => [String(content), { text: String(content), call }]));
    } else if (call.name === 'TaskCreate') {
      open.set(/#(\w+)/.exec(call.result?.label ?? '')?.[1] ?? call.id, { text: call.label, call });
    } else if (input.status === 'completed' || input.status === 'deleted') {
      open.delete(String(input.taskId));
    }
  }
  return [...open.values()];
}

/** The memory files that an event wrote: a call, or the notice of a background extraction. */
export function memoriesSaved(history: History, event: HistoryEvent): string[] {
  if (event.name === 'memory_saved') return asStrings(history.record(event).writtenPaths);
  return event.kind === 'memory-write' && event.path && !event.result?.failed ? [event.path] : [];
}

/** The file that a `plan_file_reference` brings back. */
export const planPath = (history: History, event: HistoryEvent): string | undefined =>
  asString(history.block(event).planFilePath);
