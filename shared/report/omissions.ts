import { shellCommand, toolInput } from '#shared/transcript/file-actions.ts';
import { asString } from '#shared/transcript/json.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import type { Omission } from './model.ts';
import { isEnvFile, namesEnvFile, writesEnvFile } from './redaction/env-files.ts';

export const OMISSIONS = ['image', 'env-file', 'system-prompt'] as const;

const SYSTEM_PROMPT_RECORD = /prompt_snapshot|api-request-shape|deferred_tools_record/;

function holdsEnvFile(history: History, event: HistoryEvent): boolean {
  if (event.path !== undefined && isEnvFile(event.path)) return event.kind !== 'read';
  if (event.kind === 'command') return writesEnvFile(shellCommand(history, event));
  if (event.kind === 'local-command') {
    const previous = history.events[event.index - 1];
    return [event, previous].some((step) => step?.kind === 'local-command' && namesEnvFile(history.text(step)));
  }
  if (!event.call || event.call.kind === 'subagent') return false;
  const input = toolInput(history, event.call);
  return [input.command, input.path, input.glob, input.file_path].some((value) => namesEnvFile(asString(value) ?? ''));
}

/** Why an event's text stays out of a report unless the user adds it; null for most. */
export function omissionOf(history: History, event: HistoryEvent): Omission | null {
  if (event.kind === 'image') return 'image';
  // A damaged line is shown raw, and may be the start of such a record.
  const name = event.kind === 'damaged' ? history.text(event).slice(0, 2000) : (event.name ?? '');
  if (SYSTEM_PROMPT_RECORD.test(name)) return 'system-prompt';
  return holdsEnvFile(history, event) ? 'env-file' : null;
}
