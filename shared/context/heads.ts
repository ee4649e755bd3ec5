import type { LogRecord } from '#shared/transcript/log-record.ts';
import type { Head, ItemStore } from './item-store.ts';
import type { Item } from './types.ts';

const nameOf = (record: LogRecord): string | undefined => record.entry.parts[0]?.name;

/** The system prompt and tools of requests that have no log, from the snapshots among the records. */
export class SnapshotHeads {
  readonly #snapshots = new Map<string | null, { index: number; head: Head }[]>();

  constructor(records: readonly LogRecord[], store: ItemStore) {
    for (const record of records) {
      const name = nameOf(record);
      if (name !== 'prompt_snapshot' && name !== 'deferred_tools_record' && name !== 'api-request-shape') continue;
      // Reading any of them also makes its deferred tools known.
      const head = store.head(record);
      if (name !== 'prompt_snapshot') continue;
      this.#snapshots.getOrInsert(record.agent, []).push({ index: record.index, head });
    }
  }

  /** The snapshot before a first request lacks the tools, which are written after its response. */
  at({ agent, index }: LogRecord): Head {
    const snapshots = this.#snapshots.get(agent) ?? [];
    const latest = snapshots.findLastIndex((snapshot) => snapshot.index < index);
    const head = snapshots[latest]?.head;
    if (!head) return { tools: null, system: [] };
    const withTools = (snapshot: { head: Head }): boolean => snapshot.head.tools !== null;
    const nearest = snapshots.slice(latest).find(withTools) ?? snapshots.findLast(withTools);
    return { system: head.system, tools: nearest?.head.tools ?? null };
  }
}

/** A head's items, as the very array of the request before if they are the same. */
export function headItems({ tools, system }: Head, previous: readonly Item[] = []): readonly Item[] {
  const items = [...(tools ?? []), ...system];
  return items.length === previous.length && items.every((item, index) => item === previous[index]) ? previous : items;
}
