import type { Boundary, Entry, LoggedRequest, Part, Position, TextPart } from './entry.ts';
import { asArray, asNumber, asObject, asString, asStrings, type JsonObject } from './json.ts';
import type { Piece } from './lines.ts';
import { isStatusEvent } from './prompt-queue.ts';
import { attachmentPart } from './read-attachment.ts';
import { messageParts, readResponse, typedText } from './read-message.ts';
import { contentText, countWide, fieldsText, labelOf, quickHash } from './text.ts';

const BOOKKEEPING = new Set([
  ...['progress', 'file-history-snapshot', 'file-history-delta', 'queue-operation', 'last-prompt', 'cost-state'],
  ...['summary', 'ai-title', 'custom-title', 'agent-name', 'pr-link', 'bridge-session', 'fork-context-ref'],
  ...['mode', 'permission-mode', 'call-started', 'tools-used', 'atis-latch'],
  ...['api-request', 'api-request-shape', 'api-request-blob', 'api-request-route'],
]);

const MAX_UNKNOWN_TEXT = 100_000;

function systemPart(record: JsonObject): TextPart {
  const name = asString(record.subtype) ?? 'system';
  const part: TextPart = { block: 0, kind: 'bookkeeping', name, text: asString(record.content) ?? '' };
  switch (name) {
    case 'compact_boundary':
    case 'microcompact_boundary':
      return { ...part, kind: 'compaction' };
    case 'local_command':
      return { ...part, kind: 'local-command', sent: record.isDisplayOnly === true ? undefined : true };
    case 'api_error':
      return {
        ...part,
        kind: 'error',
        failed: true,
        text: fieldsText(record.error) || fieldsText(record.cause) || 'API error',
      };
    case 'stop_hook_summary': {
      const text = fieldsText(record.hookErrors);
      return text ? { ...part, kind: 'hook', text, failed: true } : part;
    }
    case 'system':
      return record.toolUseID ? { ...part, kind: 'hook' } : part;
    case 'turn_duration':
    case 'away_summary':
    case 'bridge_status':
    case 'informational':
      return part;
    default:
      return { ...part, kind: 'unknown' };
  }
}

/** The blocks of a record, with their text. */
export function partsOf({ record, text, damage }: Piece): TextPart[] {
  if (!record)
    return [{ block: 0, kind: 'damaged', text: text.slice(0, MAX_UNKNOWN_TEXT), label: damage, failed: true }];
  const name = String(record.type);
  if (name === 'user' || name === 'assistant') return messageParts(record);
  if (name === 'attachment') return [attachmentPart(record)];
  if (name === 'system') return [systemPart(record)];
  if (name === 'queue-operation' && record.content) {
    const queued = typedText(contentText(record.content), 0, false);
    const stands = record.operation === 'enqueue' && !isStatusEvent(queued.text);
    return [{ ...queued, name, sent: undefined, kind: stands ? queued.kind : 'bookkeeping' }];
  }
  if (!BOOKKEEPING.has(name)) return [{ block: 0, kind: 'unknown', name, text: text.slice(0, MAX_UNKNOWN_TEXT) }];
  const title = asString(record.customTitle ?? record.aiTitle ?? record.summary);
  return [{ block: 0, kind: 'bookkeeping', name, text: title ?? '' }];
}

function readBoundary(record: JsonObject): Boundary {
  if (record.subtype === 'microcompact_boundary') {
    return { clearedCalls: asStrings(asObject(record.microcompactMetadata).compactedToolIds) };
  }
  const metadata = asObject(record.compactMetadata);
  const segment = asObject(metadata.preservedSegment);
  const listed = asObject(metadata.preservedMessages);
  const [head, tail] = [asString(segment.headUuid), asString(segment.tailUuid)];
  return {
    // A partial compaction names the edge of what it summarised, which is no rewind.
    follows: metadata.messagesSummarized === undefined ? asString(record.logicalParentUuid) : undefined,
    anchor: asString(listed.anchorUuid ?? segment.anchorUuid),
    kept: listed.uuids ? asStrings(listed.uuids) : undefined,
    keptRange: head && tail ? { head, tail } : undefined,
  };
}

function readRequest(record: JsonObject): LoggedRequest {
  return {
    id: asString(record.id) ?? '',
    base: asString(record.base),
    keep: asNumber(record.keep) ?? 0,
    tail: asStrings(record.tail),
    shape: asString(record.shapeHash) ?? '',
    params: asObject(record.params),
    breakpoints: asArray(record.cacheControl)
      .map(asObject)
      .map(({ path, value }) => ({
        path: asArray(path).map((step) => asNumber(step) ?? String(step)),
        lifetime: asObject(value).ttl === '1h' ? '1h' : '5m',
      })),
  };
}

function addLinks(entry: Entry, record: JsonObject): void {
  if (record.parentUuid === null || typeof record.parentUuid === 'string') entry.parent = record.parentUuid;
  if (record.isSidechain === true) {
    entry.sidechain = true;
    entry.agentId = asString(record.agentId);
  }
  const time = Date.parse(asString(record.timestamp) ?? '');
  if (!Number.isNaN(time)) entry.time = time;
  switch (record.type) {
    case 'assistant':
      entry.response = readResponse(record);
      entry.requestRef = asString(record.requestRef);
      if (record.requestSessionId !== record.sessionId) entry.requestSession = asString(record.requestSessionId);
      break;
    case 'system':
      if (entry.parts[0]?.kind === 'compaction') entry.boundary = readBoundary(record);
      break;
    case 'api-request':
      entry.request = readRequest(record);
      break;
    case 'api-request-blob':
    case 'api-request-shape':
      entry.defines = asString(record.hash ?? record.shapeHash);
      break;
    case 'queue-operation':
      entry.operation = asString(record.operation);
      break;
    case 'fork-context-ref':
      entry.parent = asString(record.parentLastUuid);
  }
}

function withoutText({ text, ...fields }: TextPart): Part {
  const part = fields as Part;
  part.label = labelOf(fields.label ?? text);
  part.chars = text.length;
  part.wide = countWide(text) || undefined;
  return part;
}

/** Turns consecutive pieces into entries, naming the environment only where it changes. */
export function entryReader(): (piece: Piece, parts: TextPart[], position: Position) => Entry {
  let last: JsonObject | undefined;
  return (piece, parts, { line, at, size, piece: place }) => {
    const { record } = piece;
    const entry: Entry = {
      type: record ? String(record.type) : 'damaged',
      parts: parts.map(withoutText),
      line,
      at,
      size,
      piece: place,
    };
    entry.uuid = asString(record?.uuid);
    if (entry.uuid === undefined) entry.hash = quickHash(piece.text.trim()).toString(36);
    if (!record) return entry;
    addLinks(entry, record);
    const { cwd, version, gitBranch } = record;
    if (typeof cwd === 'string' && (cwd !== last?.cwd || version !== last.version || gitBranch !== last.gitBranch)) {
      entry.environment = { cwd, version: asString(version) ?? null, branch: asString(gitBranch) || null };
      last = record;
    }
    return entry;
  };
}
