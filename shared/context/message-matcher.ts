import type { LogRecord } from '#shared/transcript/log-record.ts';
import { messageHash } from '#shared/transcript/message-hash.ts';
import { blobMessage, joinedMessage, type SentBlock } from '#shared/transcript/prompt-parts.ts';
import { type SessionLog, sourceOf } from '#shared/transcript/session-log.ts';
import { withoutReminderTags } from '#shared/transcript/text.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import type { ItemStore } from './item-store.ts';
import type { Category, Item } from './types.ts';

/** The items of one message, block by block. */
export type MessageItems = Item[][];

const NEARBY = 64;
const MAX_JOINED_RECORDS = 64;

const bare = (text: string): string => text.replace(/<\/?system-reminder>|\s/g, '');

const hasWords = (text: string): boolean => bare(text) !== '';

/** Ties the messages of one request's log to the items that the records make, using each item once. */
export class MessageMatcher {
  readonly #log: SessionLog;
  readonly #store: ItemStore;
  readonly #sha256: ((text: string) => string) | undefined;
  /** What is still to come of attachments that have been sent in part. */
  readonly #unmatched = new Map<HistoryEvent, string>();
  #unused: Item[];

  constructor(log: SessionLog, store: ItemStore, candidates: Item[], sha256?: (text: string) => string) {
    this.#log = log;
    this.#store = store;
    this.#unused = candidates.filter((item) => item.event);
    this.#sha256 = sha256;
  }

  /** A message with no blob is a response's records, or consecutive user records. Null if none has this hash. */
  fromRecords(hash: string): MessageItems | null {
    const records = [
      ...new Set(this.#unused.slice(0, 4 * NEARBY).flatMap(({ event }) => (event ? this.#log.recordOf(event) : []))),
    ];
    for (const [start, first] of records.entries()) {
      for (const group of this.#groupsFrom(first, records, start)) {
        if (messageHash(joinedMessage(group.map((record) => this.#log.fields(record))), this.#sha256) !== hash)
          continue;
        const events = group.flatMap((record) => record.events);
        this.#unused = this.#unused.filter(({ event }) => event && !events.includes(event));
        return events.map((event) => [...this.#store.of(event), ...this.#store.toolsLoadedBy(event)]);
      }
    }
    return null;
  }

  fromBlob(blob: LogRecord, owner: SessionLog): MessageItems {
    const { role, blocks } = blobMessage(owner.fields(blob));
    let pieces = 0;
    return blocks.map((block) => {
      const category: Category = block.toolUseId ? 'tool' : role === 'assistant' ? 'reply' : 'reminder';
      const loose = (text: string): Item =>
        this.#store.loose(`${blob.entry.defines}:${pieces++}`, category, text, sourceOf(blob));
      if (block.toolUseId !== undefined) return this.#toolBlock(block, loose);
      if (block.text !== '')
        return this.#partOfAttachment(block.text) ?? this.#split(block.text, role === 'assistant', loose);
      const kind = block.type.endsWith('thinking') ? 'thinking' : 'image';
      return block.type === 'text' ? [] : [this.#take((item) => item.event?.kind === kind) ?? loose('')];
    });
  }

  /** An attachment can be sent as several blocks, or messages. Its items stand with the last of them. */
  #partOfAttachment(text: string): Item[] | null {
    const part = bare(text);
    const isAttachment = ({ event }: Item): boolean =>
      event !== null && this.#log.recordOf(event).entry.type === 'attachment';
    for (const { event } of part === '' ? [] : this.#unused.slice(0, NEARBY).filter(isAttachment)) {
      if (!event || event.chars < part.length) continue;
      const unmatched = this.#unmatched.get(event) ?? bare(this.#log.text(event));
      if (!unmatched.startsWith(part) || (part !== unmatched && !text.startsWith('<system-reminder>'))) continue;
      this.#unmatched.set(event, unmatched.slice(part.length));
      if (part !== unmatched) return [];
      this.#unused = this.#unused.filter((item) => item.event !== event);
      return this.#store.of(event);
    }
    return null;
  }

  *#groupsFrom(first: LogRecord, records: LogRecord[], start: number): Generator<LogRecord[]> {
    const { type, response } = first.entry;
    if (type === 'assistant') {
      const group = response ? records.filter(({ entry }) => entry.response?.id === response.id) : [first];
      if (group[0] === first) yield group;
    } else if (type === 'user') {
      const next = records.findIndex(({ entry }, index) => index > start && entry.type === 'assistant');
      const run = records.slice(start, next < 0 ? undefined : next).filter(({ entry }) => entry.type === 'user');
      for (let count = Math.min(run.length, MAX_JOINED_RECORDS); count > 0; count--) yield run.slice(0, count);
    }
  }

  #take(matches: (item: Item) => boolean): Item | undefined {
    const at = this.#unused.findIndex(matches);
    return at < 0 ? undefined : this.#unused.splice(at, 1)[0];
  }

  #toolBlock({ type, toolUseId, text }: SentBlock, loose: (text: string) => Item): Item[] {
    const isResult = type.endsWith('result');
    const item = this.#take(({ event }) => event?.toolUseId === toolUseId && (event?.kind === 'result') === isResult);
    if (!item?.event) return [loose(text)];
    const own = this.#store.text(item).trim();
    const sent = text.trim();
    const tools = this.#store.toolsLoadedBy(item.event);
    // The client can fold reminders into the result before them.
    if (sent.startsWith(own)) return [item, ...tools, ...this.#split(sent.slice(own.length), false, loose)];
    return [isResult || sent.length !== own.length ? this.#store.variant(item, text, 'recorded') : item, ...tools];
  }

  /** One text block can join several reminders, and hold words that no record has. */
  #split(text: string, byModel: boolean, loose: (text: string) => Item): Item[] {
    if (!hasWords(text)) return [];
    const options = this.#unused
      .slice(0, NEARBY)
      .filter(
        ({ event }) =>
          event && event.toolUseId === undefined && (this.#log.recordOf(event).entry.type === 'assistant') === byModel,
      )
      .map((item) => ({ item, own: withoutReminderTags(this.#store.text(item)).trim() }))
      .sort((a, b) => b.own.length - a.own.length);
    const found: { item: Item; start: number; end: number }[] = [];
    for (const { item, own } of options) {
      let start = own ? text.indexOf(own) : -1;
      const taken = (): boolean => found.some((span) => start < span.end && start + own.length > span.start);
      while (start >= 0 && (taken() || !fillsLines(text, start, start + own.length)))
        start = text.indexOf(own, start + 1);
      if (start >= 0) found.push({ item, start, end: start + own.length });
    }
    this.#unused = this.#unused.filter((item) => !found.some((span) => span.item === item));

    const items: Item[] = [];
    let done = 0;
    for (const { item, start, end } of found.sort((a, b) => a.start - b.start)) {
      if (hasWords(text.slice(done, start))) items.push(loose(text.slice(done, start).trim()));
      items.push(item);
      done = end;
    }
    return hasWords(text.slice(done)) ? [...items, loose(text.slice(done).trim())] : items;
  }
}

// A short prompt such as "ok" must not be found inside another text's line.
const fillsLines = (text: string, start: number, end: number): boolean =>
  /^$|\s/.test(text[start - 1] ?? '') && /^[ \t]*(?:\n|$)/.test(text.slice(end, end + 80));
