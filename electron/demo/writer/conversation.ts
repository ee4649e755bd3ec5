import type { JsonObject } from '#shared/transcript/json.ts';
import { sha256Hex } from '#shared/transcript/message-hash.ts';
import type { Attachment } from './attachments.ts';
import type { Head } from './head.ts';
import type { Log } from './log.ts';
import { blockTokens, type Input, type Message, pushInputs, pushMessage, textBlock } from './messages.ts';
import { countTokens, type Lifetime, PromptCache } from './prompt-cache.ts';
import { RequestLog } from './request-log.ts';

/** Fields to set on a response, over the computed ones. */
export interface Overrides {
  usage?: JsonObject;
  message?: JsonObject;
  record?: JsonObject;
}

export interface Checkpoint {
  leaf: string | null;
  messages: readonly Message[];
  inputs: readonly Input[];
}

/** Generation B sends these without recording them. */
const RECORDED_FROM_C = new Set(['instructions', 'environment', 'prompt_snapshot']);

const LOOKBACK = 20;
const MS_PER_TOKEN = 18;

/** One conversation's records, kept in step with the messages that its requests would carry. */
export class Conversation {
  readonly log: Log;
  model: string;
  head: Head;
  /** The ids of its responses. */
  readonly responses: string[] = [];
  readonly #cache: PromptCache;
  readonly #requests: RequestLog;
  #messages: Message[] = [];
  #inputs: Input[] = [];
  #snapshotted: Head | null = null;
  /** The uuids of the last response and of the records after it. */
  #exchange: string[] = [];

  constructor(log: Log, model: string, head: Head, lifetime: Lifetime) {
    this.log = log;
    this.model = model;
    this.head = head;
    this.#cache = new PromptCache(lifetime);
    this.#requests = new RequestLog(log);
  }

  get lifetime(): Lifetime {
    return this.#cache.lifetime;
  }

  user(content: string | readonly JsonObject[], fields: JsonObject = {}): string {
    const blocks = typeof content === 'string' ? [textBlock(content)] : content;
    this.#inputs.push(...blocks.map((block): Input => ({ block, via: 'record' })));
    return this.#chain({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  attach({ fields, texts, role }: Attachment): void {
    const { generation } = this.log.setting;
    const rendered = texts.map((text) => ({ content: `<system-reminder>\n${text}\n</system-reminder>` }));
    const via = generation === 'D' && fields.type !== 'queued_command' ? role : 'user';
    this.#inputs.push(...rendered.map(({ content }): Input => ({ block: textBlock(content), via })));
    if (generation === 'A' || (generation === 'B' && RECORDED_FROM_C.has(fields.type))) return;
    const shown = generation !== 'B' && texts.length > 0;
    this.#chain({
      type: 'attachment',
      attachment: fields,
      rendered: shown ? rendered : undefined,
      renderedRole: shown && generation === 'D' ? role : undefined,
    });
  }

  /** Logs a request for everything so far. Returns its id in the request log, where there is one. */
  request(): string | undefined {
    this.#snapshotHead();
    pushInputs(this.#messages, this.#inputs.splice(0));
    if (this.log.setting.generation !== 'D') return undefined;
    return this.#requests.add(this.head, this.#messages, this.model, this.lifetime);
  }

  /** A request and its response, one record a block. Returns the records' uuids. */
  respond(blocks: readonly JsonObject[], overrides: Overrides = {}): string[] {
    const requestRef = this.request();
    const output = blockTokens(blocks);
    const usage = { ...this.#inputUsage(), output_tokens: output, service_tier: 'standard', ...overrides.usage };
    const [id, requestId] = [this.log.id('msg_01'), this.log.id('req_01')];
    const stop = blocks.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn';
    const message = { id, type: 'message', role: 'assistant', model: this.model, stop_reason: stop, usage };
    this.log.setting.now += 1200 + MS_PER_TOKEN * output;
    this.responses.push(id);
    pushMessage(this.#messages, 'assistant', blocks, true);
    this.#exchange = [];
    return blocks.map((block, apiBlockIndex) =>
      this.#chain({
        type: 'assistant',
        message: { ...message, content: [block], ...overrides.message },
        requestId,
        ...(requestRef && { requestRef, apiBlockIndex, promptCacheRequested: this.lifetime }),
        ...overrides.record,
      }),
    );
  }

  /** Replaces the conversation with a summary, followed by the last response and what came after it if `keepLast`. */
  compact(summary: string, trigger: 'auto' | 'manual', keepLast: boolean): void {
    const last = this.#messages.findLast(({ role }) => role === 'assistant');
    const [uuids, anchorUuid] = [this.#exchange, this.log.uuid()];
    const kept = keepLast && last;
    const compactMetadata = {
      trigger,
      preTokens: this.#headTokens() + (this.#messages.at(-1)?.tokens ?? 0),
      ...(kept && {
        preservedSegment: { headUuid: uuids[0], anchorUuid, tailUuid: uuids.at(-1) },
        preservedMessages: { anchorUuid, uuids },
      }),
    };
    this.log.setting.now += MS_PER_TOKEN * countTokens(summary);
    this.log.chain({
      type: 'system',
      subtype: 'compact_boundary',
      content: 'Conversation compacted',
      parentUuid: null,
      logicalParentUuid: this.log.leaf,
      compactMetadata,
    });
    const waiting = this.#inputs.splice(0);
    this.#messages = [];
    this.#exchange = [];
    this.user(`This session is being continued from a previous conversation.\n\nSummary:\n${summary}`, {
      uuid: anchorUuid,
      isCompactSummary: true,
      isVisibleInTranscriptOnly: true,
    });
    if (!kept) return;
    pushInputs(this.#messages, this.#inputs);
    pushMessage(this.#messages, 'assistant', kept.content, true);
    this.#inputs = waiting;
  }

  checkpoint(): Checkpoint {
    return { leaf: this.log.leaf, messages: [...this.#messages], inputs: [...this.#inputs] };
  }

  restore({ leaf, messages, inputs }: Checkpoint): void {
    this.log.leaf = leaf;
    this.#messages = [...messages];
    this.#inputs = [...inputs];
    this.#exchange = [];
  }

  #chain(record: JsonObject): string {
    const uuid = this.log.chain(record);
    this.#exchange.push(uuid);
    return uuid;
  }

  #snapshotHead(): void {
    if (this.#snapshotted === this.head) return;
    this.#snapshotted = this.head;
    const [cliPrefix, ...systemPrompt] = this.head.system;
    const tools = this.head.tools.map((schema) => ({ name: schema.name, description: schema.description, schema }));
    this.attach({ fields: { type: 'prompt_snapshot', cliPrefix, systemPrompt, tools }, texts: [], role: 'system' });
  }

  #headTokens(): number {
    const texts = [...this.head.tools.map((tool) => JSON.stringify(tool)), ...this.head.system];
    return texts.reduce((sum, text) => sum + countTokens(text), 0);
  }

  #inputUsage(): JsonObject {
    const head = { key: sha256Hex(JSON.stringify([this.model, this.head])), tokens: this.#headTokens() };
    const recent = this.#messages
      .slice(-LOOKBACK)
      .map(({ chain, tokens }) => ({ key: head.key + chain, tokens: head.tokens + tokens }));
    return this.#cache.send(head, recent, this.log.setting.now);
  }
}
