import { existsSync } from 'node:fs';
import { readSessionFile } from '#electron/ingest/read-session.ts';
import type { Session } from '#shared/context/types.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import type { HookCall } from './hook.ts';

/** A new session's transcript is written only after its first prompt. */
export const sessionOf = ({ transcript }: HookCall): Session | null =>
  transcript && existsSync(transcript) ? readSessionFile(transcript) : null;

/** The main conversation after its latest summary; null where there is none. */
export function sinceCompaction({ history }: Session): HistoryEvent[] | null {
  const main = history.events.filter(({ agent, abandoned }) => agent === null && !abandoned);
  const summary = main.findLastIndex(({ kind }) => kind === 'summary');
  return summary < 0 ? null : main.slice(summary + 1);
}

/** Whether no prompt has been answered since the latest compaction. */
export function isJustCompacted(session: Session): boolean {
  const events = sinceCompaction(session);
  const prompt = events?.find(({ kind }) => kind === 'prompt');
  return events !== null && !events.some(({ response, index }) => response && index > (prompt?.index ?? Infinity));
}
