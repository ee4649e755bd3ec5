import type { Item, ModelRequest, Replay } from '#shared/context/types.ts';
import type { EventKind } from '#shared/transcript/types.ts';
import type { Expectation, ExpectedStep } from './habits.ts';
import { headBreakpoints, Opening } from './heads.ts';
import { LOOKBACK, positionsOf } from './lookback.ts';
import { isClaude, traitsOf } from './models.ts';
import type { Obstacle, Step } from './steps.ts';
import { LIFETIME_MS, type Lifetime } from './types.ts';

interface Prediction {
  /** Null where the provider has reported no cache figures. */
  read: number | null;
  /** Whose entry is read. `reply` and `interrupted` are those of requests that the log omits. */
  from: 'request' | 'reply' | 'interrupted' | 'head' | 'shared' | 'nothing';
  writer: Step | null;
}

/** One departure from what happened. */
export interface Variation {
  lifetime?(step: Step): Lifetime | undefined;
  /** The position, head included, of a block whose text changes just before this step. */
  rewritten?(step: Step): number | undefined;
}

interface Entry {
  lifetime: number;
  expires: number;
}

/** A step's prompt, as the variation leaves it. */
interface Prompt {
  keep: number;
  /** Its head up to each breakpoint there, the longest first. */
  openings: { opening: Opening; blocks: number }[];
  /** Stands for its model and whole head. */
  head: Opening;
  /** Stand-ins for the head blocks that the variation has rewritten. */
  rewrites: ReadonlyMap<Item | undefined, string>;
}

/** An interrupt after one of these cut off a request that had been sent. */
const AWAITS_ANSWER: EventKind[] = ['prompt', 'result', 'skill'];

const HEAD_OBSTACLES: Obstacle[] = ['model', 'tools', 'system'];

const NOTHING: Prediction = { read: 0, from: 'nothing', writer: null };

/** The number of messages up to the last breakpoint. */
function markedLength({ request, length }: Step): number {
  const last = request.log?.breakpoints.at(-1);
  return last ? Math.min(length, Math.max(0, last.blocks - request.head.length)) : length;
}

const estimateOf = (items: readonly Item[]): number => items.reduce((sum, item) => sum + item.estimate, 0);

/** A request that the log omits may have cached more than the last one that it holds. */
function readFurther(
  { tail }: Step,
  last: ModelRequest,
  { replyCached }: Expectation,
): Omit<Prediction, 'writer'> | null {
  const interrupt = tail.findIndex(({ event }) => event?.kind === 'interrupt');
  const awaited = tail[interrupt - 1]?.event;
  if (awaited && !awaited.failed && AWAITS_ANSWER.includes(awaited.kind)) {
    return { read: last.tokens + estimateOf(tail.slice(0, interrupt)), from: 'interrupted' };
  }
  if (!replyCached) return null;
  const { stopReason, usage } = last.response;
  const reply = stopReason ? usage.output : estimateOf(tail.filter(({ event }) => event?.response === last.id));
  return { read: last.tokens + reply, from: 'reply' };
}

/** The service's cache, fed one session's requests in the order they were sent. */
class Simulator {
  readonly #replay: Replay;
  readonly #variation: Variation;
  readonly #root = new Opening();
  readonly #entries = new Map<ModelRequest | Opening, Entry>();
  readonly #prompts = new Map<ModelRequest, Prompt>();

  constructor(replay: Replay, variation: Variation) {
    this.#replay = replay;
    this.#variation = variation;
  }

  /** Predicts the read, and only then takes in what the request wrote. */
  send(step: Step, expectation: Expectation): Prediction {
    const prompt = this.#promptOf(step);
    this.#prompts.set(step.request, prompt);
    this.#renew(step.previous, step.signs.get('recap')?.time ?? null);
    const prediction = this.#predict(step, prompt, expectation);
    this.#renew(prediction.writer, step.request.time);
    this.#write(step, prompt);
    return prediction;
  }

  #promptOf(step: Step): Prompt {
    const { request, previous, family } = step;
    const rewritten = this.#variation.rewritten?.(step);
    const before = previous && this.#prompts.get(previous.request);
    const inHead = rewritten !== undefined && rewritten < request.head.length;
    const keep =
      rewritten === undefined ? step.keep : Math.min(step.keep, Math.max(0, rewritten - request.head.length));
    const unchanged = previous?.request.head === request.head && step.obstacle !== 'model';
    if (before && unchanged && !inHead) return { ...before, keep };

    const rewrites = new Map(before?.rewrites);
    if (inHead) rewrites.set(request.head[rewritten], request.id);
    const marks = headBreakpoints(request);
    let head = this.#root.followedBy(request.response.model).followedBy(request.head.length > 0 ? '' : family);
    const openings = request.head.length > 0 ? [] : [{ opening: head, blocks: 0 }];
    for (const [at, item] of request.head.entries()) {
      head = head.followedBy(rewrites.get(item) ?? item);
      if (marks.includes(at + 1)) openings.unshift({ opening: head, blocks: at + 1 });
    }
    // A head that comes on record, or goes off it, has not changed.
    const same = before && !inHead && (!step.obstacle || !HEAD_OBSTACLES.includes(step.obstacle));
    return { keep, openings, head: same ? before.head : head, rewrites };
  }

  #predict(step: Step, prompt: Prompt, expectation: Expectation): Prediction {
    const { previous, request } = step;
    const silent = previous
      ? previous.outcome.read === null && previous.outcome.cached === 0
      : !isClaude(request.response.model);
    if (silent) return { ...NOTHING, read: null };
    const writer = expectation.headChange ? null : this.#lookBack(step, prompt);
    if (!writer) return this.#readHead(step, prompt, expectation);
    const further = writer === previous ? readFurther(step, writer.request, expectation) : null;
    return { writer, ...(further ?? { read: writer.outcome.cached, from: 'request' }) };
  }

  /** The latest earlier request whose whole prompt opens this one, near enough to its breakpoint and still cached. */
  #lookBack(step: Step, prompt: Prompt): Step | null {
    // `carried` messages of each request on the way are in this prompt, and the first `intact` of them are unchanged.
    let carried = markedLength(step);
    let intact = carried;
    let distance = 0;
    for (let later = step; later.base; later = later.base) {
      distance += positionsOf(later.tail.slice(0, Math.max(0, carried - later.keep)));
      carried = Math.min(carried, later.keep);
      intact = Math.min(intact, carried, this.#prompts.get(later.request)?.keep ?? 0);
      if (intact === 0 || distance > LOOKBACK) break;
      const earlier = later.base;
      const matches = this.#prompts.get(earlier.request)?.head === prompt.head && earlier.settings === step.settings;
      if (matches && markedLength(earlier) <= intact && this.#isLive(earlier.request, step.request.time))
        return earlier;
    }
    return null;
  }

  #readHead(step: Step, prompt: Prompt, { headChange, head, shared, keptWarm }: Expectation): Prediction {
    const { request } = step;
    const live = headChange ? undefined : prompt.openings.find(({ opening }) => this.#isLive(opening, request.time));
    if (live) {
      const revealed = live.blocks === request.head.length ? head : null;
      const read = revealed ?? live.opening.tokens;
      if (read >= traitsOf(request.response.model).minimum) return { read, from: 'head', writer: null };
    }
    const toolsChanged = step.obstacle === 'tools' || prompt.rewrites.size > 0;
    const warm = (keptWarm || (headChange !== null && !step.obstacle)) && shared > 0 && !toolsChanged;
    return warm ? { read: shared, from: 'shared', writer: null } : NOTHING;
  }

  #isLive(key: ModelRequest | Opening, time: number | null): boolean {
    const entry = this.#entries.get(key);
    return entry !== undefined && (time === null || time <= entry.expires);
  }

  #renew(writer: Step | null, time: number | null): void {
    const entry = writer && this.#entries.get(writer.request);
    if (entry && time !== null && time <= entry.expires) entry.expires = Math.max(entry.expires, time + entry.lifetime);
  }

  #write(step: Step, { openings }: Prompt): void {
    const { request, outcome } = step;
    // The service's own figure: it caches nothing below the model's minimum.
    if (outcome.cached === 0) return;
    const lifetime = LIFETIME_MS[this.#variation.lifetime?.(step) ?? outcome.lifetime];
    const expires = (request.time ?? Number.POSITIVE_INFINITY) + lifetime;
    this.#entries.set(request, { lifetime, expires });
    for (const { opening, blocks } of openings) {
      opening.carriedBy(this.#replay, request, blocks);
      this.#entries.set(opening, { lifetime, expires: Math.max(expires, this.#entries.get(opening)?.expires ?? 0) });
    }
  }
}

export interface PredictedStep extends ExpectedStep {
  prediction: Prediction;
}

export function simulate(replay: Replay, steps: readonly ExpectedStep[], variation: Variation = {}): PredictedStep[] {
  const simulator = new Simulator(replay, variation);
  return steps.map(({ step, expectation }) => ({ step, expectation, prediction: simulator.send(step, expectation) }));
}
