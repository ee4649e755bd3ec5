import type { Evidence } from '#shared/transcript/types.ts';
import { type Pattern, patternOf } from './patterns.ts';
import { hasExpired, type Obstacle, outlastsLifetime, type Step } from './steps.ts';
import type { Cause } from './types.ts';

/** An observed loss and its cause. Unlike a prediction, it rests on the request's own answer. */
export interface Loss {
  cause: Cause;
  evidence: Evidence;
  /** What shows the cause. */
  witness: 'records' | 'service' | 'usage' | 'clock' | 'pattern' | 'none';
  pattern?: Pattern;
  expected: boolean;
  lost: number;
  recomputed: number;
}

type Diagnosis = Pick<Loss, 'cause' | 'evidence' | 'witness' | 'pattern'>;

/** A read this close to the cached size is intact, unless the records show a change. */
const TOLERANCE = { share: 0.01, tokens: 1000 };

const OBSTACLE_CAUSES: Record<Obstacle, Cause> = {
  model: 'model-changed',
  tools: 'tools-changed',
  system: 'system-changed',
  messages: 'messages-changed',
  settings: 'settings-changed',
  expired: 'ttl-expired',
};

const PATTERN_CAUSES: Record<Pattern, Cause> = {
  'write-pending': 'write-pending',
  'thinking-toggled': 'settings-changed',
  'tool-load': 'tools-changed',
  restart: 'restarted',
  lookback: 'lookback-exceeded',
  'thinking-dropped': 'messages-changed',
};

/** The service's other reasons are inconclusive. */
const SERVICE_CAUSES = new Map<string | null, Cause>([
  ['model_changed', 'model-changed'],
  ['tools_changed', 'tools-changed'],
  ['system_changed', 'system-changed'],
  ['messages_changed', 'messages-changed'],
]);

const recorded = (cause: Cause, witness: Loss['witness'] = 'records'): Diagnosis => ({
  cause,
  evidence: 'recorded',
  witness,
});

const inferred = (cause: Cause, witness: Loss['witness']): Diagnosis => ({ cause, evidence: 'inferred', witness });

const isFast = (step: Step): boolean => step.request.response.speed === 'fast';

/** The surest witness first. */
function diagnose(step: Step, previous: Step): Diagnosis {
  const { transition, log, response } = step.request;
  const changed = step.obstacle && step.obstacle !== 'expired' ? OBSTACLE_CAUSES[step.obstacle] : null;
  const named = SERVICE_CAUSES.get(response.missReason);
  if (transition === 'compaction' || transition === 'clearing') return recorded('compaction');
  // Not every change of settings is known to cost the cache, so a sure expiry comes before it.
  if (changed === 'model-changed' || (changed && log && changed !== 'settings-changed')) return recorded(changed);
  if (named) return recorded(named, named === changed ? 'records' : 'service');
  if (hasExpired(step)) return inferred('ttl-expired', 'clock');
  if (changed === 'messages-changed' && transition !== 'rewind') return inferred(changed, 'records');
  if (changed) return recorded(changed);
  if (transition === 'silent-shrink') return inferred('messages-changed', 'usage');
  if (isFast(step) !== isFast(previous)) return inferred('settings-changed', 'usage');
  if (outlastsLifetime(step)) return inferred('ttl-expired', 'clock');
  const pattern = patternOf(step, previous);
  if (pattern) return { ...inferred(PATTERN_CAUSES[pattern], 'pattern'), pattern };
  return { cause: 'unexplained', evidence: 'unverified', witness: 'none' };
}

/** Null for an intact prefix, for a read of more than was expected, and where no figures were reported. */
export function lossOf(step: Step): Loss | null {
  const { previous, outcome, request } = step;
  if (!previous || outcome.read === null) return null;
  const before = previous.outcome.cached;
  const lost = before - outcome.read;
  // An entry that was read nearly whole had not expired, whatever the clock says.
  const changed = step.obstacle !== null && step.obstacle !== 'expired';
  if (lost <= (changed ? 0 : Math.min(before * TOLERANCE.share, TOLERANCE.tokens))) return null;
  const diagnosis = diagnose(step, previous);
  const rewound = diagnosis.cause === 'messages-changed' && request.transition === 'rewind';
  return {
    ...diagnosis,
    expected: diagnosis.cause === 'compaction' || rewound,
    lost,
    recomputed: Math.max(0, Math.min(before, request.tokens) - outcome.read),
  };
}
