import type { JsonObject } from './json.ts';

/** `recorded`: the log shows it. `inferred`: it follows from known behaviour. `unverified`: the log cannot show it. */
export type Evidence = 'recorded' | 'inferred' | 'unverified';

export interface Source {
  file: string;
  line: number;
  /** Set when the line is that of an earlier revision of the file, which only the archive holds. */
  revision?: number;
}

export const EVENT_KINDS = [
  'prompt', // typed by the user, mid-turn prompts included
  'task', // what a subagent was asked to do
  'reply',
  'thinking',
  'read', // this and the next five are tool calls
  'edit',
  'write',
  'command',
  'tool',
  'subagent',
  'memory-write', // a Write or Edit call on a memory file
  'result', // of any tool call
  'image',
  'file', // content put in the context without a call: an @-mention, a re-attachment, an IDE selection
  'reminder',
  'instructions', // CLAUDE.md, rules and the memory index, as loaded
  'skill', // a skill listing or body
  'hook',
  'local-command', // a slash or `!` command, and its output
  'notification', // a background task or teammate reporting back
  'compaction', // a boundary: `name` is `compact_boundary` or `microcompact_boundary`
  'summary', // the text that replaces what a compaction dropped
  'error',
  'interrupt',
  'bookkeeping', // known records that are not part of the conversation
  'unknown', // a record type that this version has not met
  'damaged', // a line that is no record
] as const;

export type EventKind = (typeof EVENT_KINDS)[number];

/** One block of one record, without its text. */
export interface HistoryEvent {
  /** `session:record:block`, stable across re-indexing. */
  id: string;
  /** `record:block`: the same in a fork's copy, so fingerprints are built from it. */
  origin: string;
  /** Position in `History.events`. */
  index: number;
  kind: EventKind;
  /** The tool (on calls and their results), attachment type, system subtype or record type. */
  name?: string;
  /** The file it is about, as recorded. A result has its call's. */
  path?: string;
  /** The start of its text on one line; for a call, its main argument. */
  label: string;
  chars: number;
  agent: string | null;
  /** How many prompts of its conversation came up to and including it. */
  turn: number;
  /** Milliseconds since the epoch; a record without a time takes that of the one before. */
  time: number | null;
  source: Source;
  /** Whether Claude Code sends it to the model. */
  sent: boolean;
  failed: boolean;
  /** A reply with a code block. */
  showsCode?: true;
  /** The result of an edit that went through although the file had changed since the model read it. */
  overStaleCopy?: true;
  /** On a branch that the user rewound. */
  abandoned: boolean;
  /** The id of the response that holds it. */
  response?: string;
  toolUseId?: string;
  /** On a call. */
  result?: HistoryEvent;
  /** On a result. */
  call?: HistoryEvent;
  /** On a `subagent` call: the agent that it started. */
  spawned?: string;
  environment: Environment;
}

export interface Environment {
  cwd: string | null;
  version: string | null;
  branch: string | null;
}

export interface Usage {
  input: number;
  /** Null where the provider reports no cache figures. */
  cacheRead: number | null;
  cacheWrite: number | null;
  /** The part of `cacheWrite` with the one-hour lifetime; null where the split is not recorded. */
  cacheWrite1h: number | null;
  output: number;
}

/** One API response, however many lines it was written as. Replies made up by the client are not responses. */
export interface ModelResponse {
  /** `message.id`. */
  id: string;
  agent: string | null;
  model: string;
  events: HistoryEvent[];
  /** As billed, from the last line. */
  usage: Usage;
  /** The size of the prompt (of the last iteration, where there are several); null where none was reported. */
  promptTokens: number | null;
  /** Null suggests that `usage.output` is a placeholder. */
  stopReason: string | null;
  /** The service's `cache_miss_reason.type`. */
  missReason: string | null;
  /** `promptCacheRequested`. */
  requestedLifetime: '5m' | '1h' | null;
  effort: string | null;
  speed: string | null;
  region: string | null;
}

export interface Agent {
  id: string;
  type: string | null;
  description: string | null;
  /** The call that started it. */
  call: HistoryEvent | null;
}

/** A session's log: its transcript and those of its subagents. Text is fetched on demand, so ask only for what you need. */
export interface History {
  readonly session: string;
  /** Each conversation's events are in log order; filter by `agent` to follow one. */
  readonly events: readonly HistoryEvent[];
  readonly responses: ReadonlyMap<string, ModelResponse>;
  readonly agents: ReadonlyMap<string, Agent>;
  event(id: string): HistoryEvent | undefined;
  /** The event's text, as the model saw it where it was sent. For a call: its input, readably laid out. */
  text(event: HistoryEvent): string;
  /** The whole record. Only `shared/transcript` looks inside one. */
  record(event: HistoryEvent): JsonObject;
  /** The event's own part of the record: a content block, or the attachment. */
  block(event: HistoryEvent): JsonObject;
  /** The line as it stands in the file. */
  line(event: HistoryEvent): string;
}
