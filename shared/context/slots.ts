import type { HistoryEvent } from '#shared/transcript/types.ts';
import type { Item } from './types.ts';

/** A list of items that shares its beginning with others: its last item, and the list before that. */
export interface Slot {
  item: Item;
  before: Slots;
  length: number;
  /** A shortcut further back, which makes finding a prefix logarithmic. */
  skip: Slots;
}

/** Null is the empty list. */
export type Slots = Slot | null;

export const lengthOf = (slots: Slots): number => slots?.length ?? 0;

export function prefixOf(slots: Slots, length: number): Slots {
  let slot = slots;
  while (slot && slot.length > length) slot = lengthOf(slot.skip) >= length ? slot.skip : slot.before;
  return slot;
}

/** The items from position `from` on. */
export function itemsOf(slots: Slots, from: number = 0): Item[] {
  const items: Item[] = [];
  for (let slot = slots; slot && slot.length > from; slot = slot.before) items.push(slot.item);
  return items.reverse();
}

export function sharedLength(earlier: Slots, later: Slots): number {
  if (prefixOf(later, lengthOf(earlier)) === earlier) return lengthOf(earlier);
  const common = Math.min(lengthOf(earlier), lengthOf(later));
  let shared = common;
  for (let a = prefixOf(earlier, common), b = prefixOf(later, common); a && b && a !== b; a = a.before, b = b.before) {
    if (a.item !== b.item) shared = a.length - 1;
  }
  return shared;
}

/** Makes lists, and remembers where each event was put. */
export class SlotTree {
  readonly #places: Slot[][] = [];

  push(slots: Slots, items: Iterable<Item>): Slots {
    let before = slots;
    for (const item of items) {
      const far = before?.skip ?? null;
      const doubles = far !== null && lengthOf(before) - far.length === far.length - lengthOf(far.skip);
      before = { item, before, length: lengthOf(before) + 1, skip: doubles ? far.skip : before };
      if (!item.event || item.state === 'cleared') continue;
      const places = this.#places[item.event.index];
      if (places) places.push(before);
      else this.#places[item.event.index] = [before];
    }
    return before;
  }

  /** The same list with some items exchanged or left out, sharing what precedes the first of them. */
  replace(slots: Slots, exchange: (item: Item) => Item | []): Slots {
    const items = itemsOf(slots);
    const replaced = items.flatMap(exchange);
    const first = items.findIndex((item, index) => item !== replaced[index]);
    return first < 0 ? slots : this.push(prefixOf(slots, first), replaced.slice(first));
  }

  holds(slots: Slots, event: HistoryEvent): boolean {
    return this.#places[event.index]?.some((place) => prefixOf(slots, place.length) === place) ?? false;
  }
}
