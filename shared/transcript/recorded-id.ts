import { asString } from './json.ts';
import type { History } from './types.ts';

/** The session that a transcript's last record names, whatever the file is called. A fork's first ones name its parent. */
export function recordedSessionId(history: History): string | undefined {
  const last = history.events.findLast(({ agent, kind }) => agent === null && (kind === 'prompt' || kind === 'reply'));
  return last && asString(history.record(last).sessionId);
}
