import { useEffect } from 'react';
import { call } from '#renderer/platform/index.ts';
import { queryClient, useApi } from '#renderer/state/api.ts';
import { useSessionSummary } from '#renderer/state/session.ts';
import { editorQuery } from '#renderer/ui/index.ts';
import { FEATURES } from './features.ts';

/** After the screen that was asked for has had the machine to itself. */
const PAUSE_MS = 1000;
const QUICK_TO_OPEN_BYTES = 20e6;

/** Loads the code that a first session and a first diff need, while the user reads the home screen. */
export function useWindowWarmUp(): void {
  const idle = useApi('sessions.status', {}).data?.phase === 'idle';
  const session = useApi('sessions.list', {}).data?.find(({ bytes }) => bytes < QUICK_TO_OPEN_BYTES)?.id;
  const ready = idle && session !== undefined;
  useEffect(() => {
    if (!ready || queryClient.getQueryState(editorQuery.queryKey)) return;
    const timer = setTimeout(() => {
      requestIdleCallback(() => void queryClient.prefetchQuery(editorQuery));
      call('timeline.rows', { session, shape: {}, offset: 0, limit: 200 }).catch(() => {});
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [ready]);
}

/** Starts each view's slow analysis before the view is asked for. */
export function useSessionWarmUp(session: string, painted: boolean): void {
  const isLarge = (useSessionSummary(session)?.bytes ?? 0) >= QUICK_TO_OPEN_BYTES;
  useEffect(() => {
    if (!painted) return;
    let left = false;
    const timer = setTimeout(async () => {
      for (const { name, blocks } of FEATURES.flatMap(({ slowCall }) => slowCall ?? [])) {
        if (left || (blocks && isLarge)) continue;
        await queryClient.prefetchQuery({ queryKey: [name, { session }], queryFn: () => call(name, { session }) });
      }
    }, PAUSE_MS);
    return () => {
      left = true;
      clearTimeout(timer);
    };
  }, [session, painted, isLarge]);
}
