import type { Item, ModelRequest, Session } from '#shared/context/types.ts';
import { headsCompare } from './heads.ts';
import { isClaude, traitsOf } from './models.ts';
import { type Clues, findClues, type Sign } from './signs.ts';
import { LIFETIME_MS, type Lifetime } from './types.ts';

/** What is known of a request when it is sent. Nothing here depends on its usage, or on a later request's. */
export interface Step extends Clues {
  request: ModelRequest;
  previous: Step | null;
  /** Its messages are the first `keep` of `base`, then `tail`. */
  base: Step | null;
  keep: number;
  tail: readonly Item[];
  length: number;
  /** Requests share cached messages only under the same settings. */
  settings: string;
  /** Conversations of one kind start with the same tools and system prompt. */
  family: string;
  obstacle: Obstacle | null;
  /** The service's answer. A prediction may use those of earlier steps only. */
  outcome: Outcome;
}

/** Why the previous request's cache entry cannot serve this one, as far as the records show. */
export type Obstacle = 'model' | 'tools' | 'system' | 'messages' | 'settings' | 'expired';

export interface Outcome {
  /** Null where the provider reported no cache figures. */
  read: number | null;
  /** The size of the prefix that it left in the cache. */
  cached: number;
  lifetime: Lifetime;
}

type Sent = Omit<Step, 'obstacle' | 'outcome'>;

const NO_CLUES: Clues = { signs: new Map(), allSigns: () => new Set() };

const sameItems = (a: readonly Item[], b: readonly Item[]): boolean =>
  a === b || (a.length === b.length && a.every((item, at) => item === b[at]));

const toolsOf = (head: readonly Item[]): Item[] => head.filter((item) => item.section === 'tools');

/** The number of messages that a step shares with an earlier one. */
function sharedLength(step: Sent, earlier: Step): number {
  let shared = Math.min(step.length, earlier.length);
  let [a, b]: (Sent | null)[] = [step, earlier];
  while (a && b && a !== b && shared > 0) {
    if (a.request.index < b.request.index) [a, b] = [b, a];
    shared = Math.min(shared, a.keep);
    a = a.base;
  }
  return a === b ? shared : 0;
}

/** Since the previous request was sent. */
export function pauseBefore({ request, previous }: Sent): number | null {
  const before = previous?.request.time;
  return before == null || request.time === null ? null : request.time - before;
}

const outlasts = ({ previous }: Sent, time: number | null): boolean =>
  previous !== null && (time ?? 0) > LIFETIME_MS[previous.outcome.lifetime];

/** The same, or since a recap read the previous request's entry and so renewed it. */
export function idleTime(step: Sent): number | null {
  const [pause, recap, now] = [pauseBefore(step), step.signs.get('recap')?.time, step.request.time];
  if (pause === null || recap == null || now === null) return pause;
  return outlasts(step, pause - (now - recap)) ? pause : Math.min(pause, now - recap);
}

export const hasExpired = (step: Sent): boolean => outlasts(step, idleTime(step));

/** Whether the entry had expired, unless a recap renewed it. */
export const outlastsLifetime = (step: Sent): boolean => outlasts(step, pauseBefore(step));

export const wasResumed = ({ allSigns }: Step): boolean => allSigns().has('restart') || allSigns().has('resume');

/** A sign that the tools or system prompt have changed, where the log does not hold them. */
export function headChangeOf({ request, signs }: Step): Sign | null {
  if (request.head.length > 0) return null;
  // Logs that record the effort come from a Claude Code that no longer changes its tools to load a deferred one.
  if (signs.has('first-tool-load') && request.response.effort === null) return 'first-tool-load';
  return signs.has('restart') ? 'restart' : null;
}

function obstacleOf(step: Sent): Obstacle | null {
  const { request, previous } = step;
  if (!previous) return null;
  const [before, now] = [previous.request.head, request.head];
  if (request.response.model !== previous.request.response.model) return 'model';
  if (headsCompare(previous.request, request) && !sameItems(before, now)) {
    return sameItems(toolsOf(before), toolsOf(now)) ? 'system' : 'tools';
  }
  if (sharedLength(step, previous) < previous.length) return 'messages';
  if (step.settings !== previous.settings) return 'settings';
  return hasExpired(step) ? 'expired' : null;
}

/** Null for each that the log does not record. */
function recordedSettings({ response, log }: ModelRequest): (string | null)[] {
  const effort = traitsOf(response.model).effortBreaksCache ? response.effort : null;
  return [effort, log && JSON.stringify([log.params.thinking, log.params.speed, log.params.tool_choice])];
}

/** A setting that comes on record, as after an upgrade, has not changed. */
function settingsOf(request: ModelRequest, previous: Step | null): string {
  const [before, now] = [previous && recordedSettings(previous.request), recordedSettings(request)];
  const changed = now.some((value, at) => value !== null && (before?.[at] ?? value) !== value);
  return previous && !changed ? previous.settings : now.join();
}

function lifetimeOf({ response, log }: ModelRequest, previous: Step | null): Lifetime {
  const { cacheWrite, cacheWrite1h } = response.usage;
  // The longer lifetime must come first in a prompt, so any 5-minute write holds its end.
  if (cacheWrite && cacheWrite1h !== null) return cacheWrite1h >= cacheWrite ? '1h' : '5m';
  return log?.breakpoints.at(-1)?.lifetime ?? response.requestedLifetime ?? previous?.outcome.lifetime ?? '5m';
}

function outcomeOf({ request, previous }: Sent): Outcome {
  const { usage, promptTokens, model } = request.response;
  const lifetime = lifetimeOf(request, previous);
  if (promptTokens === null || usage.cacheRead === null) {
    return { read: null, cached: request.transition === 'growth' ? (previous?.outcome.cached ?? 0) : 0, lifetime };
  }
  // Other providers cache each prompt whole, and report reads alone.
  const whole = usage.cacheRead > 0 && !usage.cacheWrite && !isClaude(model);
  // A response of several iterations is billed for its prompt several times.
  const cached = whole ? promptTokens : Math.min(usage.cacheRead + (usage.cacheWrite ?? 0), promptTokens);
  return { read: Math.min(usage.cacheRead, cached), cached, lifetime };
}

type Messages = Pick<Step, 'base' | 'keep' | 'tail' | 'length'>;

const messagesOf = (base: Step | null, keep: number, tail: readonly Item[]): Messages => ({
  base,
  keep,
  tail,
  length: keep + tail.length,
});

/** One step a request, in the order of `Replay.requests`. */
export function stepsOf(session: Session): Step[] {
  const clues = findClues(session);
  const settled: Step[] = [];
  const stepOf = (request: ModelRequest | null): Step | null => (request && settled[request.index]) ?? null;
  return session.replay.requests.map((request) => {
    const previous = stepOf(request.previous);
    const messages = messagesOf(stepOf(request.base), request.keep, request.tail);
    // A silent shrink is known only from the request's own usage: to itself it is growth, and later steps see the shrink.
    const grown = previous && request.recordedTail && messagesOf(previous, previous.length, request.recordedTail);
    const sent: Sent = {
      request,
      previous,
      ...(grown ?? messages),
      settings: settingsOf(request, previous),
      family: request.agent === null ? 'main' : `agent:${session.history.agents.get(request.agent)?.type}`,
      ...(clues.get(request) ?? NO_CLUES),
    };
    const step = Object.assign(sent, { obstacle: obstacleOf(sent), outcome: outcomeOf(sent) });
    settled.push(grown ? { ...step, ...messages } : step);
    return step;
  });
}
