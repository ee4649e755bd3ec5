import type { Item } from '#shared/context/types.ts';
import type { Sign } from './signs.ts';
import { hasExpired, type Step } from './steps.ts';

/**
 * What happens to a prefix that the records show as intact.
 * `reply`: a request that the log omits, such as a recap or a prompt suggestion, cached the last reply as well.
 * `head`: only the tools and system prompt are read. `shared`: only the part of them that all sessions have in common.
 */
export type Effect = 'kept' | 'reply' | 'head' | 'shared';

/** What earlier requests say about the parts of the cache that the log does not show. */
export interface Expectation {
  effect: Effect;
  /** The sign that the effect follows from. */
  sign: Sign | null;
  /** The size of the tools and system prompt, where a break has revealed it. */
  head: number | null;
  /** The size of the opening that other sessions cache too. */
  shared: number;
  /** Whether other sessions keep that opening alive when this one's entries are gone. */
  keptWarm: boolean;
}

/** The strongest first. Only the first that applies is expected of, and learnt from. */
const OCCASIONS: Sign[] = ['resume', 'first-tool-load', 'recap', 'notification', 'interrupt', 'prompt'];

/** Until a session shows otherwise. A recorded system prompt and tool list leave nothing to guess about them. */
const UNRECORDED_EFFECTS: Partial<Record<Sign, Effect>> = { resume: 'shared', 'first-tool-load': 'shared' };

/** Claude Code's stock tools and system prompt fit in this; a longer opening is the user's own, and expires. */
const STOCK_OPENING_TOKENS = 25_000;

const occasionOf = (step: Step): Sign | null => OCCASIONS.find((sign) => step.signs.has(sign)) ?? null;

/** What one family of conversations has shown so far. */
class Habits {
  readonly #effects = new Map<Sign, Effect>();
  #head: { tokens: number; items: readonly Item[] } | null = null;
  #shared = 0;
  #keptWarm: boolean | null = null;
  /** The first prompt's size: no tools and system prompt are longer. */
  #opening = 0;

  expect(step: Step): Expectation {
    const sign = occasionOf(step);
    return {
      effect: sign && step.previous && !step.obstacle ? this.#effectOf(sign, step) : 'kept',
      sign,
      head:
        this.#head?.items === step.request.head || step.request.head.length === 0 ? (this.#head?.tokens ?? null) : null,
      shared: this.#shared,
      keptWarm: this.#keptWarm ?? this.#shared <= STOCK_OPENING_TOKENS,
    };
  }

  #effectOf(sign: Sign, step: Step): Effect {
    const prior = step.request.head.length === 0 ? UNRECORDED_EFFECTS[sign] : undefined;
    const suggested = this.#effects.get('prompt') === 'kept' ? 'kept' : 'reply';
    return this.#effects.get(sign) ?? prior ?? (sign === 'recap' ? suggested : 'kept');
  }

  learn(step: Step): void {
    const { read, cached } = step.outcome;
    if (read === null) return;
    if (!step.previous) {
      this.#opening = cached;
      this.#shared = read;
      return;
    }
    const before = step.previous.outcome.cached;
    const fell = read < before && read < this.#opening;
    const sign = occasionOf(step);
    const cold = step.obstacle === 'model' || hasExpired(step);
    const restarted = sign !== null && sign in UNRECORDED_EFFECTS;
    if (fell && cold) this.#keptWarm = read > 0;
    if (fell && (cold || restarted) && read > 0) this.#shared = read;
    else if (fell && read > 0) this.#head = { tokens: read, items: step.request.head };
    if (!sign || step.obstacle) return;
    if (fell) this.#effects.set(sign, restarted ? 'shared' : sign === 'prompt' ? 'kept' : 'head');
    else if (read >= before) this.#effects.set(sign, read > before ? 'reply' : 'kept');
  }
}

export interface ExpectedStep {
  step: Step;
  expectation: Expectation;
}

/** Each step's expectation is taken before its outcome is learnt. */
export function withExpectations(steps: readonly Step[]): ExpectedStep[] {
  const families = new Map<string, Habits>();
  return steps.map((step) => {
    const habits = families.get(step.family) ?? new Habits();
    families.set(step.family, habits);
    const expectation = habits.expect(step);
    habits.learn(step);
    return { step, expectation };
  });
}
