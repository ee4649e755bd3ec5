import { type RefObject, useCallback, useEffect, useRef, useState } from 'react';
import { call } from '#renderer/platform/index.ts';
import { setPlayhead, usePlayhead, useSelected } from '#renderer/state/navigation.ts';
import { toastError } from '#renderer/state/toasts.ts';
import type { RowsHandle } from '#renderer/ui/index.ts';
import type { Shape } from '#shared/timeline/types.ts';

/** What the rows on screen were laid out from, which lags behind the shape asked for. */
export interface Shown {
  shape: Shape;
  total: number;
}

interface Sight {
  first: number;
  last: number;
}

/** Where each session's timeline was left, and where the playhead stood then. */
const left = new Map<string, { first: number; at: string | null }>();

/** Changes when every row may have moved. */
export const layoutKey = ({ kinds, file, text, folded }: Shape): string => JSON.stringify([kinds, file, text, folded]);

/** Selecting an event moves the playhead; a playhead moved from elsewhere calls `onMove`. */
function usePlayheadLink(session: string, onMove: (request: string) => void): string | null {
  const at = usePlayhead();
  const event = useSelected('event');
  const own = useRef(event ? at : (left.get(session)?.at ?? null));
  const linked = useRef(at === null ? null : event);
  useEffect(() => {
    const fresh = event !== linked.current;
    linked.current = event;
    if (!event || !fresh) return;
    own.current = at;
    const cancel = new AbortController();
    const follow = (request: string | null): void => {
      own.current = request;
      setPlayhead(request);
    };
    // The inspector reports a failure, such as an unknown event.
    call('timeline.request', { session, event }, cancel.signal).then(follow, () => {});
    return () => cancel.abort();
  }, [session, event]);
  useEffect(() => {
    if (at !== null && at !== own.current) onMove(at);
    own.current = at;
  }, [at]);
  return at;
}

/** All scrolling but that which keeps the selected row in sight. */
export function useScrolling(
  session: string,
  list: RefObject<RowsHandle | null>,
  { shape, total }: Shown,
  selected: number,
): { sight: RefObject<Sight>; onRange(first: number, last: number): void } {
  const sight = useRef<Sight>({ first: left.get(session)?.first ?? 0, last: 0 });
  const [target, setTarget] = useState<Parameters<RowsHandle['scrollTo']>>([sight.current.first, 'start']);
  const at = usePlayheadLink(session, (request) => {
    call('timeline.place', { session, shape, request }).then(
      (place) => place && setTarget([place.index, 'center']),
      toastError,
    );
  });
  const ready = total > 0;
  useEffect(() => {
    if (selected < 0 || target[1] === 'center') list.current?.scrollTo(...target);
  }, [target, ready]);

  const before = useRef({ shape, total });
  useEffect(() => {
    const was = before.current;
    before.current = { shape, total };
    if (layoutKey(was.shape) !== layoutKey(shape) && selected < 0) setTarget([0, 'start']);
    // A reader at the end of a live session stays at the end.
    const grew = was.shape === shape && was.total > 0 && total > was.total;
    if (grew && sight.current.last >= was.total - 1) list.current?.scrollTo(total - 1, 'end');
  }, [shape, total]);

  useEffect(() => () => void left.set(session, { first: sight.current.first, at }), [session, at]);
  return { sight, onRange: useCallback((first, last) => Object.assign(sight.current, { first, last }), []) };
}
