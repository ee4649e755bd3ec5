import { asArray, asNumber, asObject, asString, type JsonObject } from './json.ts';
import type { History, HistoryEvent } from './types.ts';

export interface Replacement {
  before: string;
  after: string;
  all: boolean;
}

export type FileChange = { path: string } & (
  | { type: 'write'; content: string }
  | { type: 'edit'; replacements: Replacement[] }
);

/** A file whose text an attachment put in the context. */
export interface LoadedFile {
  path: string;
  /** `User`, `Project`, `Local`, `Managed` or `AutoMem` for instruction files; null for others. */
  scope: string | null;
  /** Null where the log has only the name. */
  content: string | null;
  startLine: number;
  totalLines: number | null;
}

export const toolInput = (history: History, call: HistoryEvent): JsonObject => asObject(history.block(call).input);

export const shellCommand = (history: History, call: HistoryEvent): string =>
  asString(toolInput(history, call).command) ?? '';

/** What a Write, Edit or MultiEdit call asked for, whether or not it succeeded. */
export function fileChange(history: History, call: HistoryEvent): FileChange | null {
  const { path, kind } = call;
  if (path === undefined || (kind !== 'edit' && kind !== 'write' && kind !== 'memory-write')) return null;
  const input = toolInput(history, call);
  if (typeof input.content === 'string') return { type: 'write', path, content: input.content };
  const edits = input.edits ? asArray(input.edits).map(asObject) : [input];
  const replacements = edits.flatMap(({ old_string: before, new_string: after, replace_all }) =>
    typeof before === 'string' && typeof after === 'string' ? [{ before, after, all: replace_all === true }] : [],
  );
  return replacements.length > 0 ? { type: 'edit', path, replacements } : null;
}

/** Null when the text to replace is not there. */
export function applyReplacements(content: string, replacements: readonly Replacement[]): string | null {
  let text = content;
  for (const { before, after, all } of replacements) {
    if (!text.includes(before)) return null;
    text = all && before !== '' ? text.replaceAll(before, () => after) : text.replace(before, () => after);
  }
  return text;
}

/** The files in an `instructions` or `file` event. */
export function loadedFiles(history: History, event: HistoryEvent): LoadedFile[] {
  if (event.kind !== 'instructions' && event.kind !== 'file') return [];
  const attachment = history.block(event);
  const inner = asObject(attachment.content);
  const listed = attachment.files ?? attachment.memories;
  const files = listed ? asArray(listed).map(asObject) : [{ ...attachment, ...inner, ...asObject(inner.file) }];
  return files.flatMap((file) => {
    const path = asString(file.path) ?? event.path;
    if (path === undefined) return [];
    return {
      path,
      scope: event.kind === 'instructions' ? (asString(file.type) ?? 'AutoMem') : null,
      content: asString(file.content) ?? null,
      startLine: asNumber(file.startLine) ?? asNumber(file.lineStart) ?? 1,
      totalLines: asNumber(file.totalLines) ?? null,
    };
  });
}
