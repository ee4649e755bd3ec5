import { dirname } from 'pathe';
import type { Session } from '#shared/context/types.ts';
import { editOutcome } from '#shared/transcript/edit-result.ts';
import { applyReplacements, fileChange, loadedFiles, shellCommand } from '#shared/transcript/file-actions.ts';
import { isChangeReminder } from '#shared/transcript/file-notices.ts';
import { baseName, canonicalPath, isMemoryPath, pathBelow } from '#shared/transcript/paths.ts';
import { readOutcome } from '#shared/transcript/read-result.ts';
import { invocations } from '#shared/transcript/shell.ts';
import { isStartupLoad } from '#shared/transcript/startup.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { recordedIndex } from './memory-index.ts';
import { INDEX_NAME } from './types.ts';

/** A memory file passing through a session. */
export interface Touch {
  event: HistoryEvent;
  /** As recorded. */
  path: string;
  /** `load`: the index, at start-up. */
  action: 'load' | 'read' | 'write';
  /** The file afterwards; for a load, as much as was loaded. Null where the log lacks it. */
  text: string | null;
  /** For a write: the file before, where the log has it. */
  before?: string | null;
  created?: boolean;
  /** For a load that was cut: Claude Code's warning. */
  warning?: string | null;
}

const CALLS = new Set(['read', 'edit', 'write', 'memory-write']);

/** A folder set by `autoMemoryDirectory` is known by the index in it, or by its name. */
function memoryPathTest(history: History): (path: string) => boolean {
  const indexes = history.events.flatMap((event) =>
    isStartupLoad(event) ? loadedFiles(history, event).map(({ path }) => path) : (event.path ?? []),
  );
  const folders = [...new Set(indexes.filter((path) => path.endsWith(INDEX_NAME)).map((path) => dirname(path)))];
  return (path) =>
    path.endsWith('.md') &&
    (isMemoryPath(path) ||
      /memor[^\\/]*[\\/][^\\/]+$/i.test(path) ||
      folders.some((folder) => pathBelow(folder, path) !== null));
}

function writeTouch(history: History, call: HistoryEvent, path: string, known: string | null): Touch[] {
  const change = fileChange(history, call);
  const outcome = call.result && editOutcome(history, call.result);
  if (!change || outcome?.type !== 'applied') return [];
  const before = outcome.original ?? known;
  const edited = change.type === 'edit' && before !== null ? applyReplacements(before, change.replacements) : null;
  const text = change.type === 'write' ? (outcome.written ?? change.content) : edited;
  return [{ event: call, path, action: 'write', text, before: outcome.original, created: outcome.created }];
}

function readTouch(history: History, call: HistoryEvent, path: string): Touch[] {
  const outcome = call.result && readOutcome(history, call.result);
  if (outcome?.type !== 'text') return [];
  return [{ event: call, path, action: 'read', text: outcome.whole ? outcome.content : null }];
}

function attachedTouches(history: History, event: HistoryEvent, isMemory: (path: string) => boolean): Touch[] {
  return loadedFiles(history, event).flatMap(({ path, content, startLine }): Touch[] => {
    if (!isMemory(path) || content === null) return [];
    if (isStartupLoad(event) && baseName(path) === INDEX_NAME) {
      const { loaded, warning } = recordedIndex(content);
      return [{ event, path, action: 'load', text: loaded, warning }];
    }
    return [{ event, path, action: 'read', text: event.kind === 'file' && startLine === 1 ? content : null }];
  });
}

function printedTouches(history: History, call: HistoryEvent, isMemory: (path: string) => boolean): Touch[] {
  if (!/\b(?:cat|head|tail) .*(?:memor|\.claude)/i.test(call.label) || call.result?.failed !== false) return [];
  return invocations(shellCommand(history, call))
    .flatMap(({ words: [program, ...rest] }) => (/^(?:cat|head|tail)$/.test(program ?? '') ? rest : []))
    .filter(isMemory)
    .map((path) => ({ event: call, path, action: 'read', text: null }));
}

function findTouches(history: History): Touch[] {
  const isMemory = memoryPathTest(history);
  const touches: Touch[] = [];
  const known = new Map<string, string | null>();
  const touchesAt = (event: HistoryEvent): Touch[] => {
    const { kind, path } = event;
    if (kind === 'instructions') return attachedTouches(history, event, isMemory);
    if (kind === 'command') return printedTouches(history, event, isMemory);
    if (path === undefined || !isMemory(path)) return [];
    if (isChangeReminder(event)) known.delete(path);
    if (kind === 'file') return attachedTouches(history, event, isMemory);
    if (!CALLS.has(kind)) return [];
    return kind === 'read'
      ? readTouch(history, event, path)
      : writeTouch(history, event, path, known.get(path) ?? null);
  };
  for (const event of history.events) {
    for (const touch of touchesAt(event)) {
      if (touch.action === 'write' || (touch.action === 'read' && touch.text !== null))
        known.set(touch.path, touch.text);
      touches.push({ ...touch, path: canonicalPath(touch.path) });
    }
  }
  return touches;
}

const found = new WeakMap<Session, Touch[]>();

export const touchesOf = (session: Session): Touch[] =>
  found.getOrInsertComputed(session, () => findTouches(session.history));
