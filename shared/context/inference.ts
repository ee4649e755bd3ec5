import type { Boundary } from '#shared/transcript/entry.ts';
import type { LogRecord } from '#shared/transcript/log-record.ts';
import { CLEARED_RESULT } from '#shared/transcript/prompt-parts.ts';
import type { SessionLog } from '#shared/transcript/session-log.ts';
import type { Evidence, HistoryEvent } from '#shared/transcript/types.ts';
import type { ItemStore } from './item-store.ts';
import { itemsOf, lengthOf, prefixOf, type Slots, type SlotTree } from './slots.ts';
import type { Item } from './types.ts';

/** Works out the messages in the context after each record, from the records alone. */
export class Inference {
  readonly #log: SessionLog;
  readonly #store: ItemStore;
  readonly #tree: SlotTree;
  readonly #after: Slots[] = [];
  /** What a compaction kept, until the record that it belongs after. */
  readonly #awaitingAnchor = new Map<string, Item[]>();

  constructor(log: SessionLog, store: ItemStore, tree: SlotTree) {
    this.#log = log;
    this.#store = store;
    this.#tree = tree;
  }

  before({ prior, keptThrough }: LogRecord): Slots {
    let slots = (prior && this.#after[prior.index]) ?? null;
    const isRewound = ({ event }: Item): boolean =>
      !event || (event.kind !== 'summary' && this.#log.recordOf(event).index > (keptThrough?.index ?? 0));
    while (keptThrough && slots && isRewound(slots.item)) slots = slots.before;
    return slots;
  }

  /** Call for each record in log order, with the context before it. */
  advance(record: LogRecord, before: Slots): void {
    const { boundary, uuid, type } = record.entry;
    let slots = boundary ? this.#cross(boundary, before, uuid) : before;
    const own = type === 'queue-operation' ? [] : record.events;
    const events = record.absorbed ? [...own, ...record.absorbed] : own;
    for (const event of events) if (event.sent) slots = this.#place(slots, event, record);
    const kept = uuid === undefined || this.#awaitingAnchor.size === 0 ? undefined : this.#awaitingAnchor.get(uuid);
    this.#after[record.index] = kept ? this.#tree.push(slots, kept) : slots;
  }

  /** A result leaves a placeholder behind; anything else just goes. */
  clear(slots: Slots, lost: (item: Item) => boolean, evidence: Evidence): Slots {
    return this.#tree.replace(slots, (item) => {
      if (item.state === 'cleared' || !lost(item)) return item;
      return item.event?.kind === 'result' ? this.#store.variant(item, CLEARED_RESULT, evidence) : [];
    });
  }

  #cross({ clearedCalls, anchor, kept, keptRange }: Boundary, slots: Slots, uuid: string | undefined): Slots {
    if (clearedCalls) {
      const calls = new Set<string | undefined>(clearedCalls);
      return this.clear(slots, ({ event }) => event?.kind === 'result' && calls.has(event.toolUseId), 'recorded');
    }
    const listed = kept && new Set<string | undefined>(kept);
    const [from, to] = [keptRange?.head, keptRange?.tail].map(
      (edge) => this.#log.byUuid(edge ?? '')?.index ?? Number.NaN,
    );
    let keeping = false;
    const items = itemsOf(slots).filter(({ event }) => {
      // A tool definition goes the way of the result that loaded it.
      if (!event) return keeping;
      const { entry, index } = this.#log.recordOf(event);
      keeping = listed ? listed.has(entry.uuid) : index >= (from as number) && index <= (to as number);
      return keeping;
    });
    if (items.length > 0) this.#awaitingAnchor.set(anchor ?? uuid ?? '', items);
    return null;
  }

  #place(slots: Slots, event: HistoryEvent, record: LogRecord): Slots {
    const items = [...this.#store.of(event), ...this.#store.toolsLoadedBy(event)];
    const at = this.#position(slots, event, record);
    return this.#tree.push(prefixOf(slots, at), at < lengthOf(slots) ? [...items, ...itemsOf(slots, at)] : items);
  }

  /** A response is sent whole, ahead of its results; reminders in the user's role go ahead of the prompt they came with. */
  #position(slots: Slots, event: HistoryEvent, record: LogRecord): number {
    const leadsPrompt =
      record.entry.type === 'attachment' &&
      record.entry.parts[0]?.rendered !== 'system' &&
      event.name !== 'queued_command';
    if (event.response === undefined && !leadsPrompt) return lengthOf(slots);
    let position = lengthOf(slots);
    for (let slot = slots; slot; slot = slot.before) {
      const earlier = slot.item.event;
      if (!earlier) continue;
      const holder = this.#log.recordOf(earlier);
      if (holder.step !== record.step) break;
      if (event.response !== undefined && earlier.response === event.response) return slot.length;
      if (leadsPrompt && holder.entry.type === 'user' && (earlier.kind === 'prompt' || earlier.kind === 'task'))
        position = slot.length - 1;
    }
    return position;
  }
}
