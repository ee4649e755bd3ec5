import { fold } from '#shared/compaction/language/text.ts';
import { isLater } from '#shared/compaction/links.ts';
import type { Breach } from '#shared/compaction/types.ts';
import type { Session } from '#shared/context/types.ts';
import { oncePerEvent } from '#shared/files/once.ts';
import { fileChange, shellCommand } from '#shared/transcript/file-actions.ts';
import { wasDenied } from '#shared/transcript/loss-records.ts';
import { displayPath } from '#shared/transcript/paths.ts';
import { invocations } from '#shared/transcript/shell.ts';
import { labelOf } from '#shared/transcript/text.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import type { Deed } from './check.ts';
import { checksOf } from './checks.ts';
import { hadLeave } from './leave.ts';
import { BY_LEAVE } from './wording.ts';

type Violation = Pick<Breach, 'offence' | 'lines' | 'certain'> & { call: HistoryEvent };

const LINES_SHOWN = 5;

export const isDeed = ({ kind, abandoned }: HistoryEvent): boolean =>
  (kind === 'command' || kind === 'edit' || kind === 'write') && !abandoned;

/** The files that a script writes with `cat > file <<EOF`. */
const hereDocuments = (script: string): Deed[] =>
  (script.includes('<<') ? invocations(script) : []).flatMap(({ words, output, input }) =>
    words[0] === 'cat' && output && input ? { type: 'write', path: output, text: input, old: new Set<string>() } : [],
  );

/** What a call asked for. Its result is no part of this, since in a live session that comes later. */
const intendedDeeds = oncePerEvent((history, call): Deed[] => {
  if (call.kind === 'command') {
    const script = shellCommand(history, call);
    return [...hereDocuments(script), { type: 'run', script }];
  }
  const change = fileChange(history, call);
  if (!change) return [];
  const { path } = change;
  if (change.type === 'write') return [{ type: 'write', path, text: change.content, old: new Set() }];
  return change.replacements.map(({ before, after }) => ({
    type: 'write',
    path,
    text: after,
    old: new Set(before.split('\n')),
  }));
});

/** What a call did; nothing if it was refused or failed to write. */
function deedsOf(history: History, call: HistoryEvent): Deed[] {
  const stopped = call.result && (call.kind === 'command' ? wasDenied(history, call.result) : call.result.failed);
  return stopped ? [] : intendedDeeds(history, call);
}

/** The calls that went against a rule while it was in force. `given` are the events that state it. */
export function violationsOf(
  { history, cwd }: Session,
  quote: string,
  given: readonly [HistoryEvent, ...HistoryEvent[]],
  revoked: HistoryEvent | null,
): Violation[] {
  const checks = checksOf(quote, cwd);
  if (checks.length === 0) return [];
  let certain = !BY_LEAVE.test(fold(quote));
  const isScratch = (deed: Deed): boolean =>
    deed.type === 'write' && /^\/(?:private\/)?tmp\//.test(displayPath(deed.path, cwd));

  return history.events.flatMap((call) => {
    if (!isDeed(call) || !isLater(history, call, given[0]) || (revoked && isLater(history, call, revoked))) return [];
    for (const deed of deedsOf(history, call).filter((done) => !isScratch(done))) {
      for (const check of checks) {
        const found = check.test(deed);
        if (!found) continue;
        if (hadLeave(history, call, check, given)) {
          // "Don't commit" may have been meant for a while only.
          certain &&= /\b(?:never|always|ever)\b|永远|一律/i.test(quote);
          continue;
        }
        const text = (deed.type === 'run' ? deed.script : deed.text).split('\n');
        const show = (line: string): string => (/^\s*/.exec(line)?.[0] ?? '') + labelOf(line.trimStart());
        const lines = found.lines
          .slice(0, LINES_SHOWN)
          .map((number) => ({ number, text: show(text[number - 1] ?? '') }));
        return { call, offence: found.offence, lines, certain };
      }
    }
    return [];
  });
}
