import { withLargePatterns } from '#electron/ingest/large-patterns.ts';
import { startupTexts } from '#electron/workspace/instruction-files.ts';
import { lostAtLatestCompaction } from '#shared/compaction/ledger.ts';
import { reminderText } from '#shared/compaction/rescue.ts';
import type { Session } from '#shared/context/types.ts';
import { claudeFolder } from './claude-folder.ts';
import type { HookCall } from './hook.ts';
import { savedDocuments } from './saved.ts';
import { sinceCompaction } from './transcript.ts';

/** The standing instructions that the latest compaction surely lost, and that no hook has quoted back since. */
export function lostInstructions(call: HookCall, session: Session): string | null {
  const told = (sinceCompaction(session) ?? []).flatMap((event) =>
    event.kind === 'hook' && event.sent ? session.history.text(event) : [],
  );
  const today = startupTexts(call.workspace, claudeFolder(call).root, call.cwd);
  const quotes = withLargePatterns(() => lostAtLatestCompaction(session, savedDocuments(call, session.id), today))
    .map(({ quote }) => quote)
    .filter((quote) => !told.some((text) => text.includes(quote)));
  return quotes.length > 0 ? reminderText(quotes) : null;
}
