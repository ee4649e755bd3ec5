import type { Entry } from './entry.ts';
import { asObject, asString, type JsonObject } from './json.ts';
import { isMessage } from './log-record.ts';
import { canonicalPath } from './paths.ts';

/** What the session list needs of one transcript. Taking in a record twice changes nothing. */
export interface Digest {
  customTitle?: string;
  aiTitle?: string;
  firstPrompt?: string;
  firstCommand?: string;
  /** Old titles by the message that they end on, which may be in another file. */
  summaries?: [leaf: string, title: string][];
  lastReply?: string;
  lastMessage?: string;
  /** It has a damaged line or an unknown record, which the user should be able to look at. */
  unexplained?: true;
  cwd?: string;
  branch?: string;
  version?: string;
  models?: string[];
  /** Of the main conversation, last used. */
  model?: string;
  started?: number;
  ended?: number;
  /** The records at which a fork's copy can begin. */
  anchors?: string[];
  /** Other sessions that its records name as their source. */
  copiedFrom?: string[];
  /** The project folder whose memory it loaded; a worktree loads the main checkout's. */
  memoryProject?: string;
}

const including = (list: string[] | undefined, value: string): string[] =>
  list?.includes(value) ? list : [...(list ?? []), value];

function digestMessage(digest: Digest, entry: Entry, record: JsonObject): void {
  if (entry.response) digest.models = including(digest.models, entry.response.model);
  if (entry.time !== undefined) {
    digest.started = Math.min(digest.started ?? entry.time, entry.time);
    digest.ended = Math.max(digest.ended ?? entry.time, entry.time);
  }
  digest.firstPrompt ??= entry.parts.find((part) => part.kind === 'prompt')?.label;
  digest.lastMessage = entry.uuid ?? entry.hash;
  if (entry.sidechain) return;
  if (entry.uuid) digest.anchors ??= [entry.uuid];
  if (entry.response) Object.assign(digest, { model: entry.response.model, lastReply: entry.uuid });
  if (!digest.firstPrompt && !digest.firstCommand) {
    const command = /<command-name>(?!\/(?:clear|model)<)(.+?)<(?:[\s\S]*?<command-args>([^<]{1,100}))?/;
    const [, name, args] = command.exec(asString(asObject(record.message).content)?.slice(0, 1000) ?? '') ?? [];
    digest.firstCommand = name && `${name} ${args ?? ''}`.replace(/\s+/g, ' ').trim();
  }
  const source = entry.requestSession ?? asString(asObject(record.forkedFrom).sessionId ?? record.session_id);
  if (source && source !== record.sessionId) digest.copiedFrom = including(digest.copiedFrom, source);
}

export function digestRecord(digest: Digest, entry: Entry, record: JsonObject): void {
  const [part] = entry.parts;
  if (part?.kind === 'damaged' || part?.kind === 'unknown') digest.unexplained = true;
  if (entry.environment) {
    digest.cwd ??= entry.environment.cwd ?? undefined;
    digest.branch = entry.environment.branch ?? digest.branch;
    digest.version = entry.environment.version ?? digest.version;
  }
  if (isMessage(entry)) digestMessage(digest, entry, record);
  else if (entry.type === 'custom-title') digest.customTitle = part?.label;
  else if (entry.type === 'ai-title') digest.aiTitle = part?.label;
  else if (entry.type === 'summary' && part) {
    digest.summaries = [...new Map(digest.summaries).set(String(record.leafUuid), part.label)];
  } else if (part?.name === 'compact_boundary' && entry.uuid) digest.anchors = including(digest.anchors, entry.uuid);
  else if (part?.name === 'instructions') {
    const { files } = asObject(record.attachment);
    for (const { path } of Array.isArray(files) ? files.map(asObject) : []) {
      digest.memoryProject ??= /\/projects\/([^/]+)\/memory\/MEMORY\.md$/.exec(canonicalPath(String(path)))?.[1];
    }
  }
}
