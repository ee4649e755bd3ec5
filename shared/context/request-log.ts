import type { LoggedRequest } from '#shared/transcript/entry.ts';
import type { LogRecord } from '#shared/transcript/log-record.ts';
import { type SessionLog, sourceOf } from '#shared/transcript/session-log.ts';
import type { Head, ItemStore } from './item-store.ts';
import { type MessageItems, MessageMatcher } from './message-matcher.ts';
import { lengthOf, type Slots, type SlotTree } from './slots.ts';
import type { Item, ModelRequest } from './types.ts';

/** What replay needs from outside the session. */
export interface Resolver {
  /** The session that a fork copied its records from, which alone has their request log. */
  ancestor(id: string): SessionLog | undefined;
  /** A faster SHA-256 than the portable one. */
  sha256?(text: string): string;
}

/** A list of messages. Requests that send the same ones share it, whether or not they name a base. */
interface Messages {
  before: Messages | null;
  count: number;
  blocks: MessageItems;
  slots: Slots;
  next: Map<string, Messages>;
}

export interface LoggedPrompt {
  head: Head;
  slots: Slots;
  time: number | null;
  log: NonNullable<ModelRequest['log']>;
}

const noMessages = (): Messages => ({ before: null, count: 0, blocks: [], slots: null, next: new Map() });

function firstMessages(messages: Messages, count: number): Messages {
  let kept = messages;
  while (kept.before && kept.count > count) kept = kept.before;
  return kept;
}

/** Rebuilds requests exactly from the request log. It lives as long as its session, so each message is confirmed once. */
export class RequestLog {
  readonly #log: SessionLog;
  readonly #store: ItemStore;
  readonly #tree: SlotTree;
  readonly #resolver: Resolver;
  readonly #roots = new Map<string | null, Messages>();
  /** As many of each request's messages as were confirmed. A fork lacks those of an abandoned branch, but keeps what precedes them. */
  readonly #rebuilt = new Map<LoggedRequest, Messages>();

  constructor(log: SessionLog, store: ItemStore, tree: SlotTree, resolver: Resolver) {
    this.#log = log;
    this.#store = store;
    this.#tree = tree;
    this.#resolver = resolver;
  }

  /** Null where the log lacks the request, or a message of it cannot be confirmed. */
  rebuild(response: LogRecord, inferred: Slots): LoggedPrompt | null {
    const { requestRef, requestSession } = response.entry;
    if (requestRef === undefined) return null;
    const own = this.#log.logged.has(requestRef) || requestSession === undefined;
    const owner = own ? this.#log : this.#resolver.ancestor(requestSession);
    const record = owner?.logged.get(requestRef);
    const request = record?.entry.request;
    const shape = request && owner?.logged.get(request.shape);
    if (!owner || !record || !request || !shape) return null;

    const head = this.#store.head(shape, owner);
    const messages = this.#messagesOf(request, owner, response.agent, inferred);
    if (!messages) return null;
    const breakpoints = request.breakpoints.map(({ path, lifetime }) => ({
      blocks: blocksThrough(path, head, messages),
      lifetime,
    }));
    const log = { source: sourceOf(record), params: request.params, breakpoints };
    return { head, slots: messages.slots, time: record.entry.time ?? null, log };
  }

  /** Bases that no response points at, such as retries, are rebuilt on the way. */
  #messagesOf(request: LoggedRequest, owner: SessionLog, agent: string | null, inferred: Slots): Messages | null {
    const pending = new Set<LoggedRequest>();
    const baseOf = ({ base }: LoggedRequest): LoggedRequest | undefined => owner.logged.get(base ?? '')?.entry.request;
    for (
      let step: LoggedRequest | undefined = request;
      step && !this.#rebuilt.has(step) && !pending.has(step);
      step = baseOf(step)
    ) {
      pending.add(step);
    }
    const root = this.#roots.getOrInsertComputed(agent, () => noMessages());
    for (const step of [...pending].reverse()) {
      const base = baseOf(step);
      const from = (base && this.#rebuilt.get(base)) ?? root;
      const usable = from.count >= step.keep;
      this.#rebuilt.set(step, usable ? this.#extend(firstMessages(from, step.keep), step.tail, owner, inferred) : from);
    }
    const messages = this.#rebuilt.get(request);
    return messages?.count === request.keep + request.tail.length ? messages : null;
  }

  #extend(start: Messages, hashes: string[], owner: SessionLog, inferred: Slots): Messages {
    let messages = start;
    let matcher: MessageMatcher | undefined;
    for (const hash of hashes) {
      let next = messages.next.get(hash);
      // After a rewind the same words can be typed again, as another record.
      if (!next || !this.#isOnBranch(next, inferred)) {
        matcher ??= new MessageMatcher(
          this.#log,
          this.#store,
          this.#unsent(inferred, messages.slots),
          this.#resolver.sha256,
        );
        const blob = owner.logged.get(hash);
        const blocks = blob ? matcher.fromBlob(blob, owner) : matcher.fromRecords(hash);
        if (!blocks) break;
        const slots = this.#tree.push(messages.slots, blocks.flat());
        next = { before: messages, count: messages.count + 1, blocks, slots, next: new Map() };
        messages.next.set(hash, next);
      }
      messages = next;
    }
    return messages;
  }

  #isOnBranch({ blocks }: Messages, inferred: Slots): boolean {
    return blocks.flat().every(({ event }) => event?.kind !== 'prompt' || this.#tree.holds(inferred, event));
  }

  /** The items that the records put in the context after the last reply that `sent` holds. */
  #unsent(inferred: Slots, sent: Slots): Item[] {
    const items: Item[] = [];
    for (let slot = inferred; slot; slot = slot.before) {
      const { event } = slot.item;
      if (!event || !this.#tree.holds(sent, event)) items.push(slot.item);
      else if (event.response !== undefined) break;
    }
    return items.reverse();
  }
}

function blocksThrough([section, index, , block]: (string | number)[], head: Head, messages: Messages): number {
  const tools = head.tools?.length ?? 0;
  if (section === 'tools') return Math.min(Number(index) + 1, tools);
  if (section === 'system') return tools + Math.min(Number(index) + 1, head.system.length);
  const marked = firstMessages(messages, Number(index) + 1);
  const within = marked.blocks.slice(0, typeof block === 'number' ? block + 1 : undefined).flat().length;
  return tools + head.system.length + lengthOf(marked.before?.slots ?? null) + within;
}
