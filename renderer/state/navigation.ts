import { useCallback } from 'react';
import { create } from 'zustand';
import type { Finding } from '#shared/findings/finding.ts';
import { showInspector } from './preferences.ts';
import { applyMove, formatRoute, type Move, parseRoute, type Route, type Selection } from './route.ts';

/** Where the window is. Read it with a selector, and change it only through `go`. */
export const useRoute = create<Route>(() => parseRoute(location.hash));

/** Browsers refuse a flood of history writes, which a drag would be. */
const REPLACE_DELAY = 120;
let pendingReplace: number | undefined;

function writeAddress(): void {
  clearTimeout(pendingReplace);
  pendingReplace = undefined;
  history.replaceState(null, '', formatRoute(useRoute.getState()));
}

/** `replace` leaves no step for Back: use it for dragging, typing and arrow keys. */
export function go(move: Move, { replace = false }: { replace?: boolean } = {}): void {
  const from = useRoute.getState();
  const to = applyMove(from, move);
  if (move.selection && !replace) showInspector();
  if (formatRoute(to) === formatRoute(from)) return;
  if (replace) {
    pendingReplace ??= setTimeout(writeAddress, REPLACE_DELAY);
  } else {
    if (pendingReplace !== undefined) writeAddress();
    history.pushState(null, '', formatRoute(to));
  }
  useRoute.setState(to, true);
}

export function followAddress(): void {
  addEventListener('popstate', () => {
    clearTimeout(pendingReplace);
    pendingReplace = undefined;
    useRoute.setState(parseRoute(location.hash), true);
  });
}

/** The id of the request under the playhead; null means the session's latest. */
export const usePlayhead = (): string | null => useRoute((route) => route.at);

export const setPlayhead = (at: string | null): void => go({ at }, { replace: true });

/** The selected id, if the selection is of this kind. */
export const useSelected = (kind: string): string | null =>
  useRoute(({ selection }) => (selection?.kind === kind ? selection.id : null));

/** Selects a row as the cursor passes over it: the inspector follows, and Back is not cluttered. */
export const select = (selection: Selection | null, at?: string | null): void =>
  go({ selection, at }, { replace: true });

/** A parameter of the address, kept while the session stays open. The fallback is left out of the address. */
export function useParam<Value extends string = string>(
  name: string,
  fallback: NoInfer<Value>,
): [Value, (value: Value) => void] {
  const value = useRoute((route) => route.params[name]) as Value | undefined;
  const set = useCallback(
    (next: Value) => go({ params: { [name]: next === fallback ? null : next } }, { replace: true }),
    [name, fallback],
  );
  return [value ?? fallback, set];
}

/** Opens an event in the timeline, with `mark` highlighted in its text. */
export const openEvent = (event: string, options: { session?: string; mark?: string } = {}): void =>
  go({
    session: options.session,
    view: 'timeline',
    selection: { kind: 'event', id: event },
    params: { mark: options.mark ?? null },
  });

/** Opens the view that explains a finding, at its request and its main event. */
export function openFinding({ id, session, view, request, events: [event] }: Finding): void {
  go({ session, view, at: request, selection: event ? { kind: 'event', id: event } : null, params: { finding: id } });
}
