import { DROPS_THINKING } from '#shared/context/sizing.ts';
import type { ModelRequest, Session } from '#shared/context/types.ts';
import { loadsTools, marksExit, marksResume, permissionMode } from '#shared/transcript/session-marks.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';

/** What the log can show between two requests that bears on the cache. */
export type Sign =
  | 'prompt'
  | 'notification'
  | 'recap' // a summary written while the user was away, by a request that the log omits
  | 'restart' // the user left Claude Code, or it was upgraded
  | 'resume'
  | 'first-tool-load'
  | 'tool-load'
  | 'tool-list'
  | 'mode'
  | 'thinking-dropped'
  | 'interrupt'
  | 'api-error'
  | 'date';

/** Each sign with the event that shows it. */
export type Signs = ReadonlyMap<Sign, HistoryEvent>;

const BY_KIND: Partial<Record<HistoryEvent['kind'], Sign>> = {
  prompt: 'prompt',
  'local-command': 'prompt',
  notification: 'notification',
  interrupt: 'interrupt',
  error: 'api-error',
};

const BY_NAME = new Map<string | undefined, Sign>([
  ['away_summary', 'recap'],
  ['deferred_tools_delta', 'tool-list'],
  ['mcp_instructions_delta', 'tool-list'],
  ['plan_mode', 'mode'],
  ['plan_mode_exit', 'mode'],
  ['date_change', 'date'],
]);

/** Follows one conversation, and hands over the signs gathered since its last response. */
class Watcher {
  readonly #history: History;
  #gap: HistoryEvent[] = [];
  #version: string | null = null;
  #mode: string | undefined;
  #thought = false;
  #toolsAnnounced = false;
  #toolsLoaded = false;

  constructor(history: History) {
    this.#history = history;
  }

  see(event: HistoryEvent): void {
    this.#gap.push(event);
  }

  signsBefore(request: ModelRequest, opening: HistoryEvent): Signs {
    const signs = new Map<Sign, HistoryEvent>();
    for (const event of this.#gap) {
      const sign = BY_KIND[event.kind] ?? BY_NAME.get(event.name) ?? this.#toolLoad(event);
      if (sign) signs.set(sign, event);
      this.#thought ||= event.kind === 'thinking';
      this.#toolsAnnounced ||= event.name === 'deferred_tools_delta';
    }
    const prompt = signs.get('prompt');
    if (prompt) this.#newTurn(request, prompt, signs);
    const { version } = opening.environment;
    if (this.#version && version && version !== this.#version) signs.set('restart', prompt ?? opening);
    this.#version = version ?? this.#version;
    this.#gap = [];
    return signs;
  }

  #toolLoad(event: HistoryEvent): Sign | undefined {
    if (!loadsTools(this.#history, event)) return undefined;
    const first = this.#toolsAnnounced && !this.#toolsLoaded;
    this.#toolsLoaded = true;
    return first ? 'first-tool-load' : 'tool-load';
  }

  /** Records are parsed only here: a tool loop, which is most of a session, holds none of these signs. */
  #newTurn(request: ModelRequest, prompt: HistoryEvent, signs: Map<Sign, HistoryEvent>): void {
    const exit = this.#gap.find((event) => marksExit(this.#history, event));
    if (exit) signs.set('restart', exit);
    const resume = this.#gap.find((event) => marksResume(this.#history, event));
    if (resume) signs.set('resume', resume);
    const mode = permissionMode(this.#history, prompt);
    if (this.#mode && mode && mode !== this.#mode) signs.set('mode', prompt);
    this.#mode = mode ?? this.#mode;
    if (this.#thought && DROPS_THINKING.test(request.response.model)) signs.set('thinking-dropped', prompt);
    this.#thought = false;
  }
}

/** The signs before each request, from the records alone. */
export function findSigns({ history, replay }: Session): Map<ModelRequest, Signs> {
  const found = new Map<ModelRequest, Signs>();
  const watchers = new Map<string | null, Watcher>();
  for (const event of history.events) {
    const watcher = watchers.get(event.agent) ?? new Watcher(history);
    watchers.set(event.agent, watcher);
    const request = event.response === undefined ? undefined : replay.request(event.response);
    if (request && !found.has(request)) found.set(request, watcher.signsBefore(request, event));
    watcher.see(event);
  }
  return found;
}
