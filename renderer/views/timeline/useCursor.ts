import { useEffect, useRef, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { go, select, useRoute, useSelected } from '#renderer/state/navigation.ts';
import { isFiltered } from '#shared/timeline/layout.ts';
import type { Row, RowPage, Shape } from '#shared/timeline/types.ts';
import { uncover } from './shape.ts';

export const rowAt = (page: RowPage | undefined, index: number): Row | undefined => page?.rows[index - page.offset];

interface Cursor {
  /** The selected row; -1 for none. */
  index: number;
  /** Changes when the cursor moves, but not when rows come and go around it. */
  identity: string;
  moveTo(index: number): void;
}

/** Ties the selected row to the selection that all views share. */
export function useCursor(session: string, shape: Shape, page: RowPage | undefined): Cursor {
  const event = useSelected('event');
  const selection = useRoute((route) => route.selection?.id);
  const place = useApi('timeline.place', event ? { session, shape, event } : null, { keepPrevious: false }).data;
  // Stands in for the selection while the row moved to is loading, and on the summary of a folded turn.
  const [moved, setMoved] = useState<{ index: number; shape: Shape; selection?: string } | null>(null);
  const pending = moved?.shape === shape && moved.selection === selection ? moved.index : undefined;
  const arrived = pending === undefined ? undefined : rowAt(page, pending);
  const uncovered = useRef<string | null>(null);

  useEffect(() => {
    if (!arrived || arrived.type === 'fold') return;
    uncovered.current = arrived.id;
    if (arrived.type === 'observed') select({ kind: 'observed', id: arrived.id });
    else go({ selection: { kind: 'event', id: arrived.id }, params: { mark: null } }, { replace: true });
    setMoved(null);
  }, [arrived]);

  // An event selected from elsewhere is brought to light once; after that the user may hide it again.
  useEffect(() => {
    if (!place || uncovered.current === event) return;
    uncovered.current = event;
    if (!place.shown) uncover(session, shape, place);
  }, [session, shape, place, event]);

  const loaded = page?.rows.findIndex(({ id }) => id === selection) ?? -1;
  const placed = place && (place.shown || !isFiltered(shape)) ? place.index : -1;
  return {
    index: pending ?? (page && loaded >= 0 ? page.offset + loaded : placed),
    identity: `${pending ?? selection} ${loaded >= 0 || place?.shown !== false}`,
    moveTo: (index) => setMoved({ index, shape, selection }),
  };
}
