import { baseName, displayPath, isMemoryPath } from '#shared/transcript/paths.ts';
import type { EventKind, HistoryEvent } from '#shared/transcript/types.ts';

/** MODEL is the model or a subagent, FILE the event's file and NAME its tool or type. */
const SENTENCES: Record<EventKind, string> = {
  prompt: 'The user wrote',
  task: 'A subagent was given its task',
  reply: 'MODEL replied',
  thinking: 'MODEL thought',
  read: 'MODEL read FILE',
  edit: 'MODEL edited FILE',
  write: 'MODEL wrote FILE',
  command: 'MODEL ran a command',
  tool: 'MODEL called NAME',
  subagent: 'MODEL started a subagent',
  'memory-write': 'MODEL wrote the memory FILE',
  result: 'NAME returned its result',
  image: 'An image was attached',
  file: 'Claude Code attached FILE',
  reminder: 'Claude Code sent a reminder',
  instructions: 'Claude Code loaded instructions',
  skill: 'Claude Code loaded skills',
  hook: 'A hook ran',
  'local-command': 'The user ran a local command',
  notification: 'A background task reported back',
  compaction: 'The context was compacted',
  summary: 'A summary replaced the conversation',
  error: 'The API call failed',
  interrupt: 'The user interrupted',
  bookkeeping: 'Claude Code recorded NAME',
  unknown: 'Claude Code recorded NAME',
  damaged: 'A line of the log is damaged',
};

function sentenceOf({ kind, call, failed, path, result }: HistoryEvent): string {
  if (kind === 'result' && failed) return path ? 'NAME failed on FILE' : 'NAME failed';
  if (call?.kind === 'read') return 'MODEL read FILE';
  if (result?.failed && (kind === 'edit' || kind === 'write')) return 'MODEL tried to change FILE';
  return kind === 'reminder' && path ? 'Claude Code sent a reminder about FILE' : SENTENCES[kind];
}

const shortPath = (path: string, cwd: string | null): string =>
  isMemoryPath(path) ? baseName(path) : displayPath(path, cwd);

/** What an event is, without a word of its text: a label is cut before it could be redacted. */
export function describeEvent(event: HistoryEvent, cwd: string | null): string {
  const words: Record<string, string> = {
    MODEL: event.agent ? 'A subagent' : 'The model',
    FILE: event.path ? `\`${shortPath(event.path, cwd)}\`` : 'a file',
    NAME: event.name ?? 'A tool',
  };
  return sentenceOf(event).replace(/MODEL|FILE|NAME/g, (slot) => words[slot] ?? slot);
}
