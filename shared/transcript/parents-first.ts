import type { Entry } from './entry.ts';

/** Moves each record that was written before its parent to just after it. A cycle is cut at its first record. */
export function parentsFirst<Item extends { entry: Entry }>(items: readonly Item[]): Item[] {
  const unplaced = new Set(items.map(({ entry }) => entry.uuid));
  const waiting = new Map<string, number[]>();
  const placed = new Uint8Array(items.length);
  const ordered: Item[] = [];

  const place = (first: number): void => {
    // Latest first, so that `pop` keeps the log's order.
    for (const ready = [first]; ready.length > 0;) {
      const index = ready.pop() as number;
      if (placed[index]) continue;
      const item = items[index] as Item;
      placed[index] = 1;
      ordered.push(item);
      unplaced.delete(item.entry.uuid);
      const children = waiting.size > 0 ? waiting.get(item.entry.uuid ?? '') : undefined;
      if (!children) continue;
      waiting.delete(item.entry.uuid ?? '');
      for (const child of children) ready.push(child);
      ready.sort((a, b) => b - a);
    }
  };

  for (const [index, { entry }] of items.entries()) {
    const { parent, uuid } = entry;
    if (!parent || parent === uuid || !unplaced.has(parent)) place(index);
    else if (waiting.has(parent)) waiting.get(parent)?.push(index);
    else waiting.set(parent, [index]);
  }
  for (let index = 0; index < items.length; index++) if (!placed[index]) place(index);
  return ordered;
}
