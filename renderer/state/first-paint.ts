import { useEffect, useState } from 'react';
import { queryClient } from './api.ts';

/**
 * Whether the timeline has had its first answer. The service answers in order, so whatever needs the session's replay
 * waits for this, and the rows of a huge session are not held up behind it.
 */
export function useFirstPaint(session: string): boolean {
  const [painted, setPainted] = useState(false);
  useEffect(() => {
    const check = (): void => {
      if (queryClient.isFetching({ queryKey: ['timeline.rows', { session }] }) > 0) return;
      stop();
      setPainted(true);
    };
    const stop = queryClient.getQueryCache().subscribe(() => setTimeout(check));
    const timer = setTimeout(check);
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [session]);
  return painted;
}
