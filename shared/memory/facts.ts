import type { Session } from '#shared/context/types.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { type GitStatus, gitStatusAtStart, isStartupLoad } from '#shared/transcript/startup.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { digest } from './digest.ts';
import { LOCKFILES } from './managers.ts';
import { indexEntries, splitIndex } from './memory-index.ts';
import { type Touch, touchesOf } from './touches.ts';
import { type Authorship, INDEX_NAME, type Moment, type NoteUse } from './types.ts';

/** Tells versions of a file apart. Of an index that was only loaded, just the loaded part is known. */
export interface Fingerprint {
  whole: string | null;
  loaded: string | null;
}

/** A `Touch` without its text. */
export interface TouchFacts {
  path: string;
  action: Touch['action'];
  at: Moment;
  /** The same in a fork's copy. */
  origin: string;
  request: string | null;
  after: Fingerprint;
  /** For a write: `created` where there was no file. */
  before?: Fingerprint | 'created';
  /** For a write. */
  cause?: Pick<Authorship, 'prompt' | 'fromSummary' | 'branch'>;
  /** For the index: the notes that it linked to. */
  links?: string[];
  truncated?: boolean;
  next: NoteUse['next'];
}

export interface MemoryFacts {
  /** Whether the log holds the files that load at start-up. */
  recordsInput: boolean;
  commit: string | null;
  /** Whether the session began with uncommitted changes to the package manager's files. */
  toolchainEdited: boolean;
  touches: TouchFacts[];
  /** What the model did first. */
  opening: NoteUse['next'];
}

export const momentOf = (session: string, { id, time, source }: HistoryEvent): Moment => ({
  session,
  event: id,
  time,
  source,
});

export function fingerprint(path: string, text: string | null): Fingerprint {
  if (text === null) return { whole: null, loaded: null };
  return { whole: digest(text), loaded: baseName(path) === INDEX_NAME ? digest(splitIndex(text).loaded) : null };
}

export const recordsInput = ({ history, replay }: Session): boolean =>
  history.events.some(isStartupLoad) || replay.requests.some(({ head, log }) => log !== null || head.length > 0);

const ACTIONS = new Set(['command', 'edit', 'write', 'subagent']);
const NEXT_ACTIONS = 3;
const NEXT_EVENTS = 200;

function nextActions({ history }: Session, after: HistoryEvent): NoteUse['next'] {
  const following = history.events
    .slice(after.index + 1, after.index + NEXT_EVENTS)
    .filter(({ agent }) => agent === after.agent);
  const actions = following.filter(({ kind }) => ACTIONS.has(kind));
  return (actions.length > 0 ? actions : following.filter(({ kind }) => kind === 'reply'))
    .slice(0, NEXT_ACTIONS)
    .map(({ id, name, kind, label }) => ({ event: id, name: name ?? kind, label }));
}

const PROMPTS_CONSIDERED = 12;
const PROMPT_CHARS = 600;

const wordsIn = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]{3,}/gu));

/** Of the prompts before a write, the one that the new text draws on most; the last one unless another stands out. */
function causeOf({ history, replay }: Session, { event, text, before }: Touch): TouchFacts['cause'] {
  const [written, known] = [wordsIn(text ?? ''), wordsIn(before ?? '')];
  const earlier = history.events.filter(
    ({ kind, abandoned, index, time }) =>
      kind === 'prompt' &&
      (!abandoned || event.abandoned) &&
      (event.agent === null && index < event.index ? true : (time ?? Infinity) < (event.time ?? 0)),
  );
  const scored = earlier.slice(-PROMPTS_CONSIDERED).map((prompt, position, all) => {
    const typed = history.text(prompt);
    const words = wordsIn(typed);
    const shared = [...words].filter((word) => written.has(word) && !known.has(word)).length;
    return { prompt, typed, score: shared / Math.sqrt(words.size + 4) + (position === all.length - 1 ? 0.4 : 0) };
  });
  const best = scored.toSorted((a, b) => a.score - b.score).at(-1);
  const request = replay.requestAt(event);
  const { branch } = event.environment;
  if (!best) return { prompt: null, fromSummary: false, branch };
  const words = best.typed.length > PROMPT_CHARS ? `${best.typed.slice(0, PROMPT_CHARS).toWellFormed()}…` : best.typed;
  const compacted = history.events.slice(best.prompt.index, event.index).some(({ kind }) => kind === 'summary');
  return {
    prompt: { event: best.prompt.id, text: words },
    fromSummary: compacted && request?.agent === null && !replay.carries(request, best.prompt),
    branch,
  };
}

function touchFacts(session: Session, touch: Touch): TouchFacts {
  const { event, path, action, text } = touch;
  const facts: TouchFacts = {
    path,
    action,
    at: momentOf(session.id, event),
    origin: event.origin,
    request: session.replay.requestAt(event)?.id ?? null,
    after: action === 'load' ? { whole: null, loaded: digest(text ?? '') } : fingerprint(path, text),
    next: action === 'write' ? [] : nextActions(session, event),
  };
  if (action === 'write') {
    facts.before = touch.created ? 'created' : fingerprint(path, touch.before ?? null);
    facts.cause = causeOf(session, touch);
  } else if (baseName(path) === INDEX_NAME) {
    facts.links = indexEntries(text ?? '').flatMap(({ links }) => links.map(({ target }) => target));
    facts.truncated = Boolean(touch.warning);
  }
  return facts;
}

const editsToolchain = (status: GitStatus | null): boolean =>
  status?.changed.some((file) => LOCKFILES.includes(baseName(file))) ?? false;

export function memoryFacts(session: Session): MemoryFacts {
  const status = gitStatusAtStart(session.history);
  const prompt = session.history.events.find(({ kind }) => kind === 'prompt');
  return {
    recordsInput: recordsInput(session),
    commit: status?.commit ?? null,
    toolchainEdited: editsToolchain(status),
    touches: touchesOf(session).map((touch) => touchFacts(session, touch)),
    opening: prompt ? nextActions(session, prompt) : [],
  };
}
