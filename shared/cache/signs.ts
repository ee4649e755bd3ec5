import { DROPS_THINKING } from '#shared/context/sizing.ts';
import type { ModelRequest, Session } from '#shared/context/types.ts';
import { loadsTools, marksExit, marksResume, permissionMode, reportsResume } from '#shared/transcript/session-marks.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';

/** What the log can show between two requests that bears on the cache. */
export type Sign =
  | 'prompt'
  | 'notification'
  | 'queue'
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

export interface Clues {
  /** Each sign with the event that shows it. */
  signs: ReadonlyMap<Sign, HistoryEvent>;
  /** Those and the ones found only by parsing records, which is worth doing for a break but not for every request. */
  allSigns(): ReadonlySet<Sign>;
}

const BY_KIND: Partial<Record<HistoryEvent['kind'], Sign>> = {
  prompt: 'prompt',
  'local-command': 'prompt',
  notification: 'notification',
  interrupt: 'interrupt',
  error: 'api-error',
};

const BY_NAME = new Map<string | undefined, Sign>([
  ['away_summary', 'recap'],
  ['queue-operation', 'queue'],
  // Running totals, saved as Claude Code exits.
  ['cost-state', 'resume'],
  ['deferred_tools_delta', 'tool-list'],
  ['mcp_instructions_delta', 'tool-list'],
  ['plan_mode', 'mode'],
  ['plan_mode_exit', 'mode'],
  ['date_change', 'date'],
]);

const markOf = (event: HistoryEvent): Sign | undefined =>
  marksExit(event) ? 'restart' : marksResume(event) ? 'resume' : (BY_KIND[event.kind] ?? BY_NAME.get(event.name));

/** What the records of a gap with a prompt in it show. `prompts` are the last before the gap and the last in it. */
function parsedSigns(history: History, gap: HistoryEvent[], prompts: (HistoryEvent | undefined)[]): Sign[] {
  const [before, now] = prompts.map((prompt) => prompt && permissionMode(history, prompt));
  const signs: Sign[] = before && now && before !== now ? ['mode'] : [];
  return gap.some((event) => reportsResume(history, event)) ? [...signs, 'resume'] : signs;
}

/** Follows one conversation, and hands over the signs gathered since its last response. */
class Watcher {
  readonly #history: History;
  #gap: HistoryEvent[] = [];
  #version: string | null = null;
  #prompt: HistoryEvent | undefined;
  #thought = false;
  #toolsAnnounced = false;
  #toolsLoaded = false;

  constructor(history: History) {
    this.#history = history;
  }

  see(event: HistoryEvent): void {
    this.#gap.push(event);
  }

  cluesBefore({ response }: ModelRequest, opening: HistoryEvent): Clues {
    const [gap, earlierPrompt] = [this.#gap.splice(0), this.#prompt];
    const signs = new Map<Sign, HistoryEvent>();
    for (const event of gap) {
      const sign = markOf(event) ?? this.#toolLoad(event);
      if (sign) signs.set(sign, event);
      if (event.kind === 'prompt' && event.sent) this.#prompt = event;
      this.#thought ||= event.kind === 'thinking';
      this.#toolsAnnounced ||= event.name === 'deferred_tools_delta';
    }
    const turn = signs.get('prompt');
    if (turn && this.#thought && DROPS_THINKING.test(response.model)) signs.set('thinking-dropped', turn);
    this.#thought &&= !turn;
    const { version } = opening.environment;
    if (this.#version && version && version !== this.#version) signs.set('restart', opening);
    this.#version = version ?? this.#version;

    const prompts = [earlierPrompt, this.#prompt];
    let all: Set<Sign> | undefined;
    const allSigns = (): Set<Sign> => {
      all ??= new Set([...signs.keys(), ...(turn ? parsedSigns(this.#history, gap, prompts) : [])]);
      return all;
    };
    return { signs, allSigns };
  }

  #toolLoad(event: HistoryEvent): Sign | undefined {
    if (!loadsTools(this.#history, event)) return undefined;
    const first = this.#toolsAnnounced && !this.#toolsLoaded;
    this.#toolsLoaded = true;
    return first ? 'first-tool-load' : 'tool-load';
  }
}

/** The signs before each request, from the records alone. */
export function findClues({ history, replay }: Session): Map<ModelRequest, Clues> {
  const found = new Map<ModelRequest, Clues>();
  const watchers = new Map<string | null, Watcher>();
  for (const event of history.events) {
    const watcher = watchers.getOrInsertComputed(event.agent, () => new Watcher(history));
    const request = event.response === undefined ? undefined : replay.request(event.response);
    if (request && !found.has(request)) found.set(request, watcher.cluesBefore(request, event));
    watcher.see(event);
  }
  return found;
}
