import { asArray, asObject, asString } from './json.ts';
import type { History, HistoryEvent } from './types.ts';

/** Whether the event shows that Claude Code was left, or started again on this session. */
export function marksResume(history: History, event: HistoryEvent): boolean {
  if (event.kind === 'local-command') return history.text(event).includes('<command-name>/exit<');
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
