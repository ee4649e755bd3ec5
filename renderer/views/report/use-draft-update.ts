import { queryClient, useAction } from '#renderer/state/api.ts';
import type { DraftOutline } from '#shared/api/report.ts';

type Change = Partial<Omit<DraftOutline, 'id'>>;

/** Shows a change at once, so that a quick second one builds on it. Of `exhibits`, only the order is saved. */
export function useDraftUpdate(draft: DraftOutline): (change: Change) => void {
  const update = useAction('report.update');
  return (change) => {
    const { exhibits, ...settings } = change;
    const queryKey = ['report.draft', { draft: draft.id }];
    void queryClient.cancelQueries({ queryKey });
    queryClient.setQueryData<DraftOutline>(queryKey, (shown) => shown && { ...shown, ...change });
    update.mutate({ draft: draft.id, ...settings, order: exhibits?.map(({ id }) => id) });
  };
}
