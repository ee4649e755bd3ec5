import type { Session } from '#shared/context/types.ts';
import { formatCount, formatDuration, formatTokens, plural } from '#shared/format.ts';
import { fileChange } from '#shared/transcript/file-actions.ts';
import { gistOf, typedPart } from '#shared/transcript/gist.ts';
import { boundaryFacts } from '#shared/transcript/loss-records.ts';
import { displayPath } from '#shared/transcript/paths.ts';
import { readOutcome } from '#shared/transcript/read-result.ts';
import { labelOf } from '#shared/transcript/text.ts';
import type { EventKind, History, HistoryEvent } from '#shared/transcript/types.ts';
import { hasFailed, isFiltered, isFolded, type Slot } from './layout.ts';
import { clipDiff, type DiffLine, lineDiff } from './line-diff.ts';
import { literalPattern } from './matches.ts';
import type { Step } from './outline.ts';
import type { EventInfo, EventRow, Row, Shape } from './types.ts';

/** How much of a text a row shows; the inspector has the rest. */
const BODIES: Partial<Record<EventKind, { lines: number; chars: number }>> = {
  prompt: { lines: 12, chars: 1200 },
  task: { lines: 4, chars: 400 },
  reply: { lines: 40, chars: 3000 },
};
const FAILURE = { lines: 3, chars: 300 };
const DIFF_LINES = { edit: 12, write: 5 };
const DIFF_WIDTH = 300;
/** Long enough for the prompt cache to expire. */
const LONG_PAUSE = 5 * 60_000;

export function eventInfo({ index: _, origin: __, call, result, ...rest }: HistoryEvent): EventInfo {
  return { ...rest, call: call?.id, result: result?.id };
}

function clip(whole: string, { lines, chars }: typeof FAILURE): EventRow['body'] {
  const trimmed = whole.trim();
  const text = trimmed.slice(0, chars).toWellFormed().split('\n', lines).join('\n');
  return { text, clipped: text.length < trimmed.length };
}

/** The lines that a Write or Edit call asked to change. */
export function changedLines(history: History, call: HistoryEvent, context: number): DiffLine[] | undefined {
  const change = fileChange(history, call);
  if (!change) return undefined;
  if (change.type === 'write') return lineDiff('', change.content, context);
  return change.replacements.flatMap(({ before, after }, position): DiffLine[] => [
    ...(position > 0 ? [{ sign: '⋯', text: 'next edit' } as const] : []),
    ...lineDiff(before, after, context),
  ]);
}

function diffParts(lines: DiffLine[]): Pick<EventRow, 'diff' | 'outcome'> {
  const count = (sign: string): number => lines.filter((line) => line.sign === sign).length;
  const onlyNew = count('+') === lines.length;
  const diff = clipDiff(lines, onlyNew ? DIFF_LINES.write : DIFF_LINES.edit).map(({ sign, text }) => ({
    sign,
    text: text.length > DIFF_WIDTH ? `${text.slice(0, DIFF_WIDTH).toWellFormed()}…` : text,
  }));
  return { diff, outcome: `+${formatCount(count('+'))}${count('-') > 0 ? ` −${formatCount(count('-'))}` : ''}` };
}

function readExtent(history: History, result: HistoryEvent): string | undefined {
  const outcome = readOutcome(history, result);
  if (outcome.type !== 'text') return outcome.type === 'unchanged' ? 'unchanged' : undefined;
  const listed = outcome.content.split('\n');
  // A final newline starts no further line.
  const lines = listed.length - Number(outcome.reachesEnd && listed.at(-1) === '');
  return outcome.whole ? plural(lines, 'line') : `lines ${outcome.startLine}–${outcome.startLine + lines - 1}`;
}

function outcomeOf(history: History, { event, holds }: Step): string | undefined {
  if (holds) return plural(holds.steps, 'step');
  if (event.toolUseId === undefined || event.kind === 'result') return undefined;
  if (!event.result) return 'no result';
  return event.kind === 'read'
    ? readExtent(history, event.result)
    : (event.result.label && `→ ${gistOf(history, event.result)}`) || undefined;
}

/** The text around the first match, where the row would not otherwise show why it passed the filter. */
function matchingLine(history: History, event: HistoryEvent, shown: string, needle: string): string | undefined {
  const pattern = literalPattern(needle);
  if (pattern.test(shown)) return undefined;
  for (const part of event.result ? [event, event.result] : [event]) {
    const text = history.text(part);
    const at = text.search(pattern);
    if (at >= 0) return `…${labelOf(text.slice(Math.max(0, at - 24)))}`;
  }
  return undefined;
}

const BY_CLIENT = new Set<EventKind>(['reminder', 'local-command', 'notification']);

const TRIGGERS = new Map([
  ['auto', 'automatic'],
  ['manual', 'by /compact'],
]);

function lineOf({ history, cwd }: Session, event: HistoryEvent): string {
  const { kind, path, label } = event;
  if (kind === 'compaction') {
    const { trigger, tokensBefore } = boundaryFacts(history, event);
    return (
      [TRIGGERS.get(trigger ?? ''), tokensBefore && `at ${formatTokens(tokensBefore)} tokens`]
        .filter(Boolean)
        .join(', ') || label
    );
  }
  if (path !== undefined && kind !== 'hook') return displayPath(path, cwd);
  return BY_CLIENT.has(kind) ? gistOf(history, event) : label;
}

function eventRow(session: Session, step: Step, opensTurn: boolean, shape: Shape): EventRow {
  const { history } = session;
  const { event, inside, holds, turn, pause = 0 } = step;
  const { kind, result } = event;
  const row: EventRow = {
    type: 'event',
    id: event.id,
    depth: inside.length,
    event: eventInfo(event),
    line: lineOf(session, event),
    outcome: outcomeOf(history, step),
    failed: hasFailed(event),
    pause: pause >= LONG_PAUSE ? Math.round(pause / 60_000) * 60_000 : undefined,
  };
  const size = holds ? undefined : BODIES[kind];
  const lines = result?.failed ? undefined : changedLines(history, event, 2);
  if (size) row.body = clip(kind === 'prompt' ? typedPart(history.text(event)) : history.text(event), size);
  if (lines) Object.assign(row, diffParts(lines), !result && { outcome: row.outcome });
  if (result?.failed) {
    row.body = clip(history.text(result).replace(/<\/?tool_use_error>/g, ''), FAILURE);
    row.outcome = undefined;
  }
  if (opensTurn && !isFiltered(shape)) row.turn = { number: turn, folded: isFolded(shape, turn) };
  if (holds && !isFiltered(shape)) {
    const { agent: id } = holds;
    row.agent = { id, type: history.agents.get(id)?.type ?? null, open: Boolean(shape.agents?.includes(id)) };
  }
  const shown = [row.body?.text ?? row.line, ...(row.diff ?? []).map(({ text }) => text)].join('\n');
  const match = shape.text && matchingLine(history, event, shown, shape.text);
  return match ? { ...row, match } : row;
}

const COUNTED: Partial<Record<EventKind, string>> = {
  compaction: 'compaction',
  read: 'read',
  edit: 'edit',
  write: 'write',
  'memory-write': 'memory write',
  command: 'command',
  tool: 'tool call',
  subagent: 'subagent',
  interrupt: 'interrupt',
  damaged: 'damaged line',
};

function foldSummary(steps: Step[]): string {
  const own = steps.filter(({ inside }) => inside.length === 0).map(({ event }) => event);
  const byKind = Map.groupBy(own, ({ kind }) => kind as string);
  const counts = Object.entries(COUNTED).flatMap(([kind, noun]) =>
    byKind.has(kind) ? plural(byKind.get(kind)?.length ?? 0, noun) : [],
  );
  const failures = own.filter((event) => event.kind !== 'damaged' && hasFailed(event)).length;
  const [first, last] = [own[0]?.time, own.at(-1)?.result?.time ?? own.at(-1)?.time];
  return [
    ...(counts.length > 0 ? counts : [plural(own.length, 'step')]),
    ...(failures > 0 ? [`${formatCount(failures)} failed`] : []),
    ...(first && last && last - first >= 1000 ? [formatDuration(last - first)] : []),
  ].join(' · ');
}

export function rowOf(session: Session, slot: Slot, shape: Shape): Row {
  if (slot.type === 'event') return eventRow(session, slot.step, slot.opensTurn, shape);
  if (slot.type === 'fold')
    return { type: 'fold', id: `fold:${slot.turn}`, turn: slot.turn, summary: foldSummary(slot.steps) };
  return { type: 'observed', id: `${slot.change.time}:${slot.change.path}`, change: slot.change };
}
