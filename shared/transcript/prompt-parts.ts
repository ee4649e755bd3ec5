import { asArray, asObject, asString, asStrings, type JsonObject } from './json.ts';
import { blocksOf, blockText } from './text.ts';

/** Readers for the records that hold a request's own parts: shapes, prompt snapshots and blobs. */

export interface ToolDefinition {
  name: string;
  text: string;
  /** It counts only from where a result refers to it. */
  deferred: boolean;
}

export interface PromptHead {
  /** Null where this record does not hold them. */
  tools: ToolDefinition[] | null;
  system: string[];
}

function toolDefinition(value: unknown): ToolDefinition {
  const { name, description, cache_control: _, defer_loading, ...schema } = asObject(value);
  const title = asString(name) ?? String(value);
  return {
    name: title,
    text: [title, asString(description) ?? '', JSON.stringify(schema)].join('\n\n'),
    deferred: defer_loading === true,
  };
}

/** From an `api-request-shape`, a `prompt_snapshot` or a `deferred_tools_record`. */
export function promptHead(record: JsonObject): PromptHead {
  const { tools, entries, system, systemPrompt } = asObject(record.shape ?? record.attachment);
  const listed = tools ?? entries;
  const sections = asStrings(systemPrompt).filter((section) => !/^__\w+__$/.test(section));
  return {
    tools: listed ? asArray(listed).map(toolDefinition) : null,
    system: sections.length > 0 ? [sections.join('\n\n')] : blocksOf(system).map(blockText),
  };
}

export interface SentBlock {
  type: string;
  text: string;
  toolUseId: string | undefined;
}

export function blobMessage(record: JsonObject): { role: string; blocks: SentBlock[] } {
  const { role, content } = asObject(record.message);
  return {
    role: String(role),
    blocks: blocksOf(content).map((block) => ({
      type: String(block.type),
      text: blockText(block),
      toolUseId: asString(block.tool_use_id ?? block.id),
    })),
  };
}

/** The message that these records make when they are sent as one. */
export const joinedMessage = (records: JsonObject[]): JsonObject => ({
  role: records[0]?.type,
  content: records.flatMap((record) => blocksOf(asObject(record.message).content)),
});

export const CLEARED_RESULT = '[Old tool result content cleared]';
