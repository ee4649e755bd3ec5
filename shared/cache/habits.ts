import { CATEGORIES, type Item } from '#shared/context/types.ts';
import { sideRequestOf, usuallyCachesReply } from './side-requests.ts';
import type { Sign } from './signs.ts';
import { hasExpired, headChangeOf, type Step } from './steps.ts';

/** What earlier requests say about the parts of the cache that the log does not show. */
export interface Expectation {
  /** A sign that the unrecorded tools or system prompt have changed. */
  headChange: Sign | null;
  /** A request that the log omits, a recap or a prompt suggestion, has cached the last reply too. */
  replyCached: boolean;
  /** The size of the tools and system prompt, where an earlier request has revealed it. */
  head: number | null;
  /** The size of the opening that other sessions cache too. */
  shared: number;
  /** Whether other sessions keep that opening alive when this one's entries are gone. */
  keptWarm: boolean;
}

export interface ExpectedStep {
  step: Step;
  expectation: Expectation;
}

/** Claude Code's stock tools and system prompt fit in this; a longer opening is the user's own, and expires. */
const STOCK_OPENING_TOKENS = 25_000;

/** What is usual holds until a session has gone against it twice more than with it. */
const USUAL_WEIGHT = 1.5;

/** What one family of conversations has shown so far. */
class Habits {
  /** How many more times each side request has cached the reply than not. */
  readonly #repliesCached = { recap: 0, suggestion: 0 };
  #head: { tokens: number; items: readonly Item[] } | null = null;
  #shared = 0;
  #keptWarm: boolean | null = null;
  /** The first prompt's size: the tools and system prompt are no longer. */
  #opening = 0;
  #unrecorded = 0;

  expect(step: Step): Expectation {
    return {
      headChange: headChangeOf(step),
      replyCached: this.#expectsReply(step),
      head: this.#headSize(step.request.head),
      shared: this.#shared,
      keptWarm: this.#keptWarm ?? this.#shared <= STOCK_OPENING_TOKENS,
    };
  }

  #expectsReply(step: Step): boolean {
    const side = sideRequestOf(step);
    return side !== null && this.#repliesCached[side] > (usuallyCachesReply(side, step) ? -USUAL_WEIGHT : USUAL_WEIGHT);
  }

  /** Until a break shows more, an unrecorded head is the part that others share, or else all that the log lacks. */
  #headSize(head: readonly Item[]): number | null {
    if (head.length === 0) return this.#head?.tokens ?? (this.#shared || this.#unrecorded);
    return this.#head?.items === head ? this.#head.tokens : null;
  }

  learn(step: Step): void {
    const { read, cached } = step.outcome;
    if (read === null) return;
    if (step.previous) {
      this.#learnOpening(step, read, step.previous.outcome.cached);
      if (!step.obstacle) this.#learnSideRequest(step, read - step.previous.outcome.cached);
      return;
    }
    this.#opening = cached;
    this.#shared = read;
    this.#unrecorded = step.request.totals[CATEGORIES.indexOf('unrecorded')] ?? 0;
  }

  #learnOpening(step: Step, read: number, before: number): void {
    const cold = step.obstacle === 'model' || hasExpired(step);
    if (read >= before || (!cold && read >= this.#opening)) return;
    if (cold) this.#keptWarm = read > 0;
    if (read === 0) return;
    if (cold || headChangeOf(step)) this.#shared = read;
    else this.#head = { tokens: read, items: step.request.head };
  }

  #learnSideRequest(step: Step, surplus: number): void {
    const side = sideRequestOf(step);
    if (side && surplus >= 0) this.#repliesCached[side] += surplus > 0 ? 1 : -1;
  }
}

/** Each step's expectation is taken before its outcome is learnt. */
export function withExpectations(steps: readonly Step[]): ExpectedStep[] {
  const families = new Map<string, Habits>();
  return steps.map((step) => {
    const habits = families.getOrInsertComputed(step.family, () => new Habits());
    const expectation = habits.expect(step);
    habits.learn(step);
    return { step, expectation };
  });
}
