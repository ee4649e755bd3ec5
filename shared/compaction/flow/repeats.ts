import type { Cut } from '#shared/compaction/cuts.ts';
import { linkTo } from '#shared/compaction/links.ts';
import type { Repeat } from '#shared/compaction/types.ts';
import { tokenEstimator } from '#shared/context/estimate.ts';
import type { Session } from '#shared/context/types.ts';
import { shellCommand } from '#shared/transcript/file-actions.ts';
import { canonicalPath, displayPath } from '#shared/transcript/paths.ts';
import { readOutcome } from '#shared/transcript/read-result.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import type { FatedItem } from './fates.ts';

/** Calls with the same key ask for the same thing. */
function keyOf(history: History, call: HistoryEvent): string | null {
  if (call.kind === 'read') return `read ${canonicalPath(call.path ?? '')}`;
  if (call.kind === 'command') return `run ${shellCommand(history, call).trim()}`;
  return /^(?:Grep|Glob|WebFetch|WebSearch)$/.test(call.name ?? '') && call.kind === 'tool' ? history.text(call) : null;
}

/** Reading another part of a file is new work. */
function coversSameLines(history: History, a: HistoryEvent, b: HistoryEvent): boolean {
  const [first, second] = [a, b].map((result) => {
    const read = result.call?.kind === 'read' ? readOutcome(history, result) : null;
    return read?.type === 'text'
      ? { from: read.startLine, to: read.startLine + read.content.split('\n').length }
      : null;
  });
  return !first || !second || (first.from < second.to && second.from < first.to);
}

/** The first repeat of each call whose result the loss took, up to the next compaction. */
export function repeatsAfter(
  { history, replay, cwd }: Session,
  cut: Cut,
  items: FatedItem[],
  next: Cut | undefined,
): Repeat[] {
  const dropped = new Map<string, HistoryEvent[]>();
  for (const { item, fate } of items) {
    const key = fate !== 'kept' && item.state !== 'cleared' && item.event?.call && keyOf(history, item.event.call);
    if (key && item.event) dropped.set(key, [item.event, ...(dropped.get(key) ?? [])]);
  }
  const repeats = history.events.slice(cut.event.index, next?.event.index).flatMap((call) => {
    const { result } = call;
    const key =
      result && call.agent === cut.event.agent && !call.abandoned && dropped.size > 0 ? keyOf(history, call) : null;
    const earlier =
      result && key !== null ? dropped.get(key)?.find((other) => coversSameLines(history, other, result)) : undefined;
    if (!result || key === null || !earlier) return [];
    dropped.delete(key);
    return { call, result, earlier };
  });

  // Sizes come from the last request that carried them, which is one pass for all.
  const last = repeats.at(-1);
  const carrier = last && replay.requestAt(last.result);
  const sizes = new Map(
    (carrier ? replay.items(carrier) : []).map(({ item, tokens }) => [
      item.event,
      item.state === 'cleared' ? undefined : tokens,
    ]),
  );
  const estimate = tokenEstimator(carrier?.response.model ?? '');
  return repeats.map(({ call, result, earlier }) => ({
    ...linkTo(result, call.path ? displayPath(call.path, cwd) : call.label),
    kind: call.kind === 'read' ? 'read' : 'command',
    earlier: linkTo(earlier),
    tokens: (sizes.get(call) ?? estimate(call)) + (sizes.get(result) ?? estimate(result)),
    identical: history.text(result) === history.text(earlier),
  }));
}
