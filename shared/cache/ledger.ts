import type { ModelRequest, Session } from '#shared/context/types.ts';
import { type Loss, lossOf } from './breaks.ts';
import { withExpectations } from './habits.ts';
import { type Bill, billOf } from './prices.ts';
import { type PredictedStep, simulate } from './simulator.ts';
import { stepsOf } from './steps.ts';

/** One request: what was expected of the cache, what it did, and what was billed. */
export interface Account extends PredictedStep {
  loss: Loss | null;
  bill: Bill;
}

/** A simulated read within this share of the recorded one agrees with it. */
const AGREEMENT = 0.01;

const ledgers = new WeakMap<Session, readonly Account[]>();

/** In the order of `Replay.requests`. */
export function ledgerOf(session: Session): readonly Account[] {
  return ledgers.getOrInsertComputed(session, () =>
    simulate(session.replay, withExpectations(stepsOf(session))).map((predicted) => ({
      ...predicted,
      loss: lossOf(predicted.step),
      bill: billOf(predicted.step.request.response),
    })),
  );
}

export function agrees({ prediction, step }: Account): boolean | null {
  const [simulated, recorded] = [prediction.read, step.outcome.read];
  return simulated === null || recorded === null ? null : Math.abs(simulated - recorded) <= recorded * AGREEMENT;
}

/** No text has this many characters a token. */
const PLACEHOLDER_CHARS_PER_TOKEN = 10;

/** Old versions often logged the count from the start of the stream, and never the final one. */
export function hasPlaceholderOutput({ response }: ModelRequest): boolean {
  const chars = response.events.reduce((sum, event) => sum + event.chars, 0);
  return response.stopReason === null && chars > response.usage.output * PLACEHOLDER_CHARS_PER_TOKEN;
}
