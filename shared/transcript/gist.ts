import { labelOf } from './text.ts';
import type { History, HistoryEvent } from './types.ts';

const ENVELOPE =
  /<\/?(?:system-reminder|system_instruction|persisted-output|local-command-\w+|bash-\w+|task-notification|teammate-message|ide_\w+)\b[^>]*>/g;

const tagged = (text: string, tag: string): string | undefined => new RegExp(`<${tag}>([^<]*)`).exec(text)?.[1];

/** What text that the client wrote says, on one line and without its envelope. */
export function gistOf(history: History, event: HistoryEvent): string {
  if (!event.label.startsWith('<')) return event.label;
  const text = history.text(event).slice(0, 2000);
  const command = tagged(text, 'command-name');
  if (command) return labelOf(`${command} ${tagged(text, 'command-args') ?? ''}`);
  const subject = event.kind === 'notification' ? tagged(text, 'summary') : undefined;
  return labelOf(subject ?? text.replace(ENVELOPE, ' ').trim());
}

/** A prompt without the reminders that the client put in front of it. */
export const typedPart = (prompt: string): string =>
  prompt.replace(/^(?:\s*<(system-reminder|system_instruction)>[\s\S]*?<\/\1>)+/, '').trim() || prompt;
