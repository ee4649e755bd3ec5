import { sha256Hex } from '#shared/transcript/message-hash.ts';
import type { Head } from './head.ts';
import type { Log } from './log.ts';
import { type Message, textBlock } from './messages.ts';
import type { Lifetime } from './prompt-cache.ts';

/** The `api-request` records of one conversation. */
export class RequestLog {
  readonly #log: Log;
  readonly #written = new Set<string>();
  #last: { id: string; messages: readonly Message[] } | null = null;

  constructor(log: Log) {
    this.#log = log;
  }

  /** Returns the request's id. */
  add(head: Head, messages: readonly Message[], model: string, lifetime: Lifetime): string {
    const shape = { system: head.system.map(textBlock), tools: head.tools };
    const shapeHash = sha256Hex(JSON.stringify(shape));
    const { timestamp, agent } = this.#log;
    this.#once(shapeHash, { type: 'api-request-shape', shapeHash, timestamp, shape });

    const keep = (this.#last?.messages.findLastIndex(({ chain }, at) => chain === messages[at]?.chain) ?? -1) + 1;
    const tail = messages.slice(keep);
    for (const { hash, role, content, recorded } of tail) {
      if (!recorded) this.#once(hash, { type: 'api-request-blob', hash, message: { role, content } });
    }

    const id = this.#log.uuid();
    const value = { type: 'ephemeral', ttl: lifetime === '1h' ? lifetime : undefined };
    const lastBlock = ['messages', messages.length - 1, 'content', (messages.at(-1)?.content.length ?? 1) - 1];
    this.#log.note({
      type: 'api-request',
      id,
      timestamp,
      querySource: agent ? 'agent:builtin:general-purpose' : 'repl_main_thread',
      shapeHash,
      params: { model, betas: [], max_tokens: 64_000, thinking: { type: 'adaptive' } },
      base: keep > 0 ? this.#last?.id : undefined,
      keep,
      tail: tail.map(({ hash }) => hash),
      cacheControl: [...head.system.map((_, at) => ['system', at]), lastBlock].map((path) => ({ path, value })),
      requestDigest: sha256Hex(`${model}${shapeHash}${messages.at(-1)?.chain}`),
    });
    this.#last = { id, messages: [...messages] };
    return id;
  }

  #once(hash: string, record: Record<string, unknown>): void {
    if (!this.#written.has(hash)) this.#log.note(record);
    this.#written.add(hash);
  }
}
