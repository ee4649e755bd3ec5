import { asArray, asObject, asString } from './json.ts';
import type { History, HistoryEvent } from './types.ts';

export const marksExit = (history: History, event: HistoryEvent): boolean =>
  event.kind === 'local-command' && history.text(event).includes('<command-name>/exit<');

/** Whether a hook shows that Claude Code started again on this session. Some hosts do that for every prompt. */
export function marksResume(history: History, event: HistoryEvent): boolean {
  if (event.kind !== 'hook' && event.name !== 'progress') return false;
  const { attachment, data } = history.record(event);
  return asObject(attachment ?? data).hookName === 'SessionStart:resume';
}

/** The permission mode under which a prompt was sent. */
export const permissionMode = (history: History, prompt: HistoryEvent): string | undefined =>
  asString(history.record(prompt).permissionMode);

/** Whether a tool search's result brought in the definition of a deferred tool. */
export const loadsTools = (history: History, event: HistoryEvent): boolean =>
  event.kind === 'result' &&
  event.name === 'ToolSearch' &&
  asArray(history.block(event).content).some((part) => asObject(part).type === 'tool_reference');
