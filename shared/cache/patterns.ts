import { blockCount, LOOKBACK } from './lookback.ts';
import { traitsOf } from './models.ts';
import { headChangeOf, pauseBefore, type Step } from './steps.ts';

/** A known mechanism whose sign is in the log, and that fits where the read ended. */
export type Pattern = 'write-pending' | 'thinking-toggled' | 'tool-load' | 'restart' | 'lookback' | 'thinking-dropped';

/** The service has often been seen to miss a write that is this recent. */
const FRESH_WRITE_MS = 10_000;

export const thinks = ({ request }: Step): boolean => request.response.events.some(({ kind }) => kind === 'thinking');

const opensTurn = ({ signs }: Step): boolean => signs.has('prompt') || signs.has('notification');

/** The latest step, from this one back, that meets the test; else the first of its conversation. */
function backTo(step: Step, test: (step: Step) => boolean): Step {
  let found = step;
  while (found.previous && !test(found)) found = found.previous;
  return found;
}

/** Whether the read stopped short of the first prompt since the conversation began or was compacted. */
const lostAllMessages = (read: number, previous: Step): boolean =>
  read < backTo(previous, ({ keep }) => keep === 0).outcome.cached;

/** For a loss that no record and no clock accounts for. */
export function patternOf(step: Step, previous: Step): Pattern | null {
  const { request, outcome, signs } = step;
  const read = outcome.read ?? 0;
  const fresh = (pauseBefore(step) ?? Number.POSITIVE_INFINITY) < FRESH_WRITE_MS;
  if (fresh && read > 0 && read === previous.previous?.outcome.cached) return 'write-pending';
  const headChange = headChangeOf(step);
  if (headChange === 'restart') return 'restart';
  if (headChange && lostAllMessages(read, previous)) return 'tool-load';
  const toggled = opensTurn(step) && thinks(step) !== thinks(backTo(previous, opensTurn));
  if (toggled && !request.log && traitsOf(request.response.model).alwaysThinks) return 'thinking-toggled';
  if (blockCount(step.tail) > LOOKBACK && (request.log || lostAllMessages(read, previous))) return 'lookback';
  return signs.has('thinking-dropped') && read > 0 ? 'thinking-dropped' : null;
}
