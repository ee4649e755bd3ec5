import type { Evidence, History, HistoryEvent, ModelResponse, Source } from '#shared/transcript/types.ts';

/** In the order that charts stack them. */
export const CATEGORIES = [
  'unrecorded', // sent, but not in the log
  'system',
  'tools',
  'mcp',
  'skills',
  'instructions',
  'memory',
  'summary',
  'prompt',
  'reply',
  'thinking',
  'file',
  'tool', // other tool calls and their output
  'reminder',
] as const;

export type Category = (typeof CATEGORIES)[number];

/** One immutable block of a prompt. Requests that carry the same block share the object, so compare with `===`. */
export interface Item {
  /** Unique in its session and stable across re-indexing. */
  id: string;
  category: Category;
  label: string;
  /** The tool it defines, calls or answers, or the attachment type. */
  name?: string;
  /** The file it is a copy of, or about. */
  path?: string;
  /** The MCP server it belongs to. */
  server?: string;
  section: 'tools' | 'system' | 'messages';
  /** Null for a tool definition, the system prompt, the remainder, and text found only in the request log. */
  event: HistoryEvent | null;
  /** `preview`: the start of an output too large to send. `cleared`: a placeholder for a result. */
  state: 'intact' | 'preview' | 'cleared';
  evidence: Evidence;
  source: Source | null;
  /** Its size from its text alone, with no use of any recorded usage. */
  estimate: number;
}

export interface SizedItem {
  item: Item;
  tokens: number;
}

/** How a request's messages relate to those of the request before it in its conversation. */
export type Transition =
  | 'first'
  | 'growth' // everything was kept
  | 'compaction'
  | 'clearing' // a record says that results were cleared
  | 'silent-shrink' // inferred from this request's own usage
  | 'rewind'
  | 'rewrite'; // earlier messages differ for another reason

/** What one API request carried: `head`, then the first `keep` items of `base`, then `tail`. */
export interface ModelRequest {
  /** Its response's `message.id`. */
  id: string;
  /** Position in `Replay.requests`. */
  index: number;
  agent: string | null;
  response: ModelResponse;
  /** When it was sent: recorded by the request log, else the time of the last record it carried. */
  time: number | null;
  /** The request before it in the same conversation. */
  previous: ModelRequest | null;
  transition: Transition;
  /** The `compaction` events between `previous` and this request. */
  boundaries: HistoryEvent[];
  /** Tool definitions, then the system prompt; empty where they are not recorded. Shared while nothing changes. */
  head: readonly Item[];
  base: ModelRequest | null;
  keep: number;
  tail: readonly Item[];
  /** On a silent shrink: the tail that the records alone give it, after all of `previous`. */
  recordedTail?: readonly Item[];
  /** The prompt's size: recorded, or estimated where `response.promptTokens` is null. */
  tokens: number;
  /** Tokens by category, in the order of `CATEGORIES`. They sum to `tokens`. */
  totals: readonly number[];
  /** Present when the request was rebuilt from the request log, each message confirmed by its hash. */
  log: {
    source: Source;
    /** Model, betas, thinking and effort, as sent. */
    params: Readonly<Record<string, unknown>>;
    /** `blocks` counts the items, head included, up to and including the one marked. */
    breakpoints: { blocks: number; lifetime: '5m' | '1h' }[];
  } | null;
}

export interface Replay {
  /** In time order, subagents included. */
  readonly requests: readonly ModelRequest[];
  request(id: string): ModelRequest | undefined;
  /** Everything it carried, in order, led by the `unrecorded` remainder if there is one. Linear in the prompt's length. */
  items(request: ModelRequest): SizedItem[];
  /** What the model saw; empty where the log lacks it. */
  text(item: Item): string;
  /** Whether the request carried this event's text (a cleared result does not count). Constant time. */
  carries(request: ModelRequest, event: HistoryEvent): boolean;
  /** The request that produced the event, else the first of its conversation after it, else the last before it. */
  requestAt(event: HistoryEvent): ModelRequest | undefined;
}

/** What every view and analysis is a projection of. */
export interface Session {
  readonly id: string;
  /** The first working directory. */
  readonly cwd: string | null;
  readonly history: History;
  readonly replay: Replay;
  /** An archived side file, by its path under the Claude folder, such as `file-history/<session>/<name>`. */
  sideFile(relativePath: string): string | null;
}
