import { asArray, asObject, asString } from './json.ts';
import type { History, HistoryEvent } from './types.ts';

const RESUME_HOOK = 'SessionStart:resume';

export const marksExit = ({ kind, label }: HistoryEvent): boolean =>
  kind === 'local-command' && label.includes('<command-name>/exit<');

/** Whether a hook shows that Claude Code started again on this session. Some hosts do that for every prompt. */
export const marksResume = ({ kind, label }: HistoryEvent): boolean => kind === 'hook' && label.startsWith(RESUME_HOOK);

/** The same, in logs that record a hook only as progress. */
export const reportsResume = (history: History, event: HistoryEvent): boolean =>
  event.name === 'progress' && asObject(history.record(event).data).hookName === RESUME_HOOK;

/** The permission mode under which a prompt was sent. */
export const permissionMode = (history: History, prompt: HistoryEvent): string | undefined =>
  asString(history.record(prompt).permissionMode);

/** Whether a tool search's result brought in the definition of a deferred tool. */
export const loadsTools = (history: History, event: HistoryEvent): boolean =>
  event.kind === 'result' &&
  event.name === 'ToolSearch' &&
  asArray(history.block(event).content).some((part) => asObject(part).type === 'tool_reference');
