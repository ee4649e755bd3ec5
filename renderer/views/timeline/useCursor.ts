import { useEffect, useRef, useState } from 'react';
import { call } from '#renderer/platform/index.ts';
import { useApi } from '#renderer/state/api.ts';
import { go, select, setPlayhead, useRoute, useSelected } from '#renderer/state/navigation.ts';
import { toastError } from '#renderer/state/toasts.ts';
import type { Row, RowPage, Shape } from '#shared/timeline/types.ts';
import { uncover } from './shape.ts';

export const rowAt = (page: RowPage | undefined, index: number): Row | undefined => page?.rows[index - page.offset];

interface Cursor {
  /** The selected row; -1 for none. */
  index: number;
  moveTo(index: number): void;
}

interface Surroundings {
  session: string;
  shape: Shape;
  page: RowPage | undefined;
  scrollTo(index: number): void;
}

/** Scrolling follows the playhead when another view or the overview moves it, but not when the selection does. */
function usePlayheadLink({ session, shape, scrollTo }: Surroundings, event: string | null): void {
  const at = useRoute((route) => route.at);
  const own = useRef(event ? at : null);
  useEffect(() => {
    if (!event) return;
    const cancel = new AbortController();
    own.current = useRoute.getState().at;
    // The inspector reports a failure, such as an unknown event.
    call('timeline.request', { session, event }, cancel.signal).then(
      (request) => {
        own.current = request;
        setPlayhead(request);
      },
      () => {},
    );
    return () => cancel.abort();
  }, [session, event]);
  useEffect(() => {
    if (at === own.current) return;
    own.current = at;
    if (at)
      call('timeline.place', { session, shape, request: at }).then(
        (place) => place && scrollTo(place.index),
        toastError,
      );
  }, [at]);
}

/** Ties the selected row to the selection that all views share. */
export function useCursor(surroundings: Surroundings): Cursor {
  const { session, shape, page } = surroundings;
  const event = useSelected('event');
  const selection = useRoute((route) => route.selection?.id);
  const place = useApi('timeline.place', event ? { session, shape, event } : null, { keepPrevious: false }).data;
  // Where the user has moved to. It stands in for the selection while its row loads, and on a row that is no event.
  const [moved, setMoved] = useState<{ index: number; shape: Shape; settled: boolean; selection?: string } | null>(
    null,
  );
  const current = moved?.shape === shape && moved.selection === selection ? moved : null;
  const arrived = current && !current.settled ? rowAt(page, current.index) : undefined;
  const uncovered = useRef<string | null>(null);

  useEffect(() => {
    if (!current || !arrived) return;
    if (arrived.type === 'event') {
      uncovered.current = arrived.id;
      go({ selection: { kind: 'event', id: arrived.id }, params: { mark: null } }, { replace: true });
    }
    if (arrived.type === 'observed') select({ kind: 'observed', id: arrived.id });
    setMoved({ ...current, settled: true, selection: useRoute.getState().selection?.id });
  }, [current, arrived]);

  useEffect(() => {
    if (!place || uncovered.current === event) return;
    uncovered.current = event;
    if (!place.shown) uncover(session, shape, place);
  }, [session, shape, place, event]);

  usePlayheadLink(surroundings, place ? event : null);

  const placed = place?.shown ? place.index : -1;
  const onEvent = current?.settled && event !== null && rowAt(page, current.index)?.type === 'event';
  return {
    index: current && !(onEvent && place) ? current.index : placed,
    moveTo: (index) => setMoved({ index, shape, settled: false, selection }),
  };
}
