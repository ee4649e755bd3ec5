import type { UnrecordedChange } from '#shared/memory/types.ts';
import { canonicalPath } from '#shared/transcript/paths.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import type { Outline, Step } from './outline.ts';
import type { Place, Shape } from './types.ts';

/** A row without its text. */
export type Slot =
  | { type: 'event'; step: Step; opensTurn: boolean }
  | { type: 'fold'; turn: number; steps: Step[] }
  | { type: 'observed'; change: UnrecordedChange };

export type TextMatch = (event: HistoryEvent) => boolean;

export const isFiltered = ({ kinds, file, text }: Shape): boolean => Boolean(kinds || file || text);

export const isFolded = (shape: Shape, turn: number): boolean =>
  !isFiltered(shape) && turn > 0 && Boolean(shape.folded) !== Boolean(shape.flipped?.includes(turn));

export const hasFailed = (event: HistoryEvent): boolean => event.failed || Boolean(event.result?.failed);

const comparable = (path: string): string => canonicalPath(path).replaceAll('\\', '/').toLowerCase();

const namesFile = (path: string | undefined, file: string | undefined): boolean =>
  !file || (path !== undefined && comparable(path).includes(comparable(file)));

/** Some models open each response with a reply of white space, or with thinking whose text is withheld. */
const isWorthARow = ({ kind, label, chars }: HistoryEvent): boolean =>
  kind !== 'bookkeeping' && !((kind === 'reply' || kind === 'thinking') && label === '' && chars < 20);

function passes({ event }: Step, { kinds, file, text }: Shape, contains: TextMatch): boolean {
  const ofKind = kinds
    ? kinds.includes(event.kind) || (kinds.includes('error') && hasFailed(event))
    : isWorthARow(event);
  if (!ofKind || !namesFile(event.path, file)) return false;
  return !text || contains(event) || (event.result !== undefined && contains(event.result));
}

const isPrompt = ({ event }: Step): boolean => event.kind === 'prompt';

function turnSlots(turn: number, steps: Step[], shape: Shape): Slot[] {
  const prompt = steps.find(isPrompt);
  const slotOf = (step: Step): Slot => ({ type: 'event', step, opensTurn: step === prompt });
  if (isFiltered(shape)) return steps.map(slotOf);
  if (!prompt || !isFolded(shape, turn)) {
    return steps.filter(({ inside }) => inside.every((agent) => shape.agents?.includes(agent))).map(slotOf);
  }
  const answer = steps.findLast(({ event }) => event.kind === 'reply' && event.agent === null);
  const hidden = steps.filter((step) => step !== answer && !isPrompt(step));
  return [
    ...steps.filter(isPrompt).map(slotOf),
    ...(hidden.length > 0 ? [{ type: 'fold', turn, steps: hidden } as const] : []),
    ...(answer ? [slotOf(answer)] : []),
  ];
}

/** Puts each observed change before the first later row of the main conversation. */
function mergeObserved(slots: Slot[], { observed = [], kinds, file, text = '' }: Shape): void {
  if (kinds && !kinds.includes('memory-write')) return;
  for (const change of observed.toSorted((a, b) => a.time - b.time)) {
    if (!namesFile(change.path, file) || !namesFile(change.path, text)) continue;
    const later = slots.findIndex(
      (slot) => slot.type === 'event' && slot.step.event.agent === null && (slot.step.event.time ?? 0) > change.time,
    );
    slots.splice(later < 0 ? slots.length : later, 0, { type: 'observed', change });
  }
}

export function layOut({ steps }: Outline, shape: Shape, contains: TextMatch): Slot[] {
  const turns = Map.groupBy(
    steps.filter((step) => passes(step, shape, contains)),
    ({ turn }) => turn,
  );
  const slots = [...turns].flatMap(([turn, members]) => turnSlots(turn, members, shape));
  mergeObserved(slots, shape);
  return slots;
}

export function placeOf({ steps, positions }: Outline, slots: Slot[], event: HistoryEvent): Place {
  const position = positions[event.index] ?? 0;
  const step = steps[position] as Step;
  const index = slots.findLastIndex(
    (slot) => slot.type === 'event' && (positions[slot.step.event.index] ?? 0) <= position,
  );
  const slot = slots[index];
  const shown = slot?.type === 'event' && slot.step === step;
  return { index: Math.max(index, 0), shown, kind: step.event.kind, turn: step.turn, agents: [...step.inside] };
}

/** The row of the next or previous turn's prompt. */
export function neighbouringTurn(slots: Slot[], from: number, direction: 1 | -1): number | null {
  for (let index = from + direction; index >= 0 && index < slots.length; index += direction) {
    const slot = slots[index];
    if (slot?.type === 'event' && slot.opensTurn) return index;
  }
  return null;
}
