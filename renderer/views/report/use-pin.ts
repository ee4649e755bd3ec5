import { call } from '#renderer/platform/index.ts';
import { useAction, useApi } from '#renderer/state/api.ts';
import { go } from '#renderer/state/navigation.ts';
import { toast, toastError } from '#renderer/state/toasts.ts';
import { confirm } from '#renderer/ui/index.ts';
import type { Pin } from '#shared/report/pin.ts';
import { pinId } from '#shared/report/pin-id.ts';

/** Asks first where the user's own words would go with it. */
export async function unpin(draft: string, exhibit: string): Promise<void> {
  try {
    const note = (await call('report.draft', { draft }))?.exhibits.find(({ id }) => id === exhibit)?.note;
    const question = {
      title: 'Remove this exhibit?',
      body: 'Your note on it is deleted too.',
      action: 'Remove',
      danger: true,
    };
    if (!note || (await confirm(question))) await call('report.unpin', { draft, exhibit });
  } catch (error) {
    toastError(error);
  }
}

interface Pinning {
  isPinned(target: Pin): boolean;
  pin(target: Pin): void;
  toggle(target: Pin): void;
  busy: boolean;
}

/** Pins to the current draft, or takes a pin out of it. */
export function usePin(): Pinning {
  const current = useApi('report.drafts', {}).data?.[0];
  const add = useAction('report.pin');
  const isPinned = (target: Pin): boolean => current?.pins.includes(pinId(target)) ?? false;
  const pin = (target: Pin): void => {
    const action = {
      label: 'Open the report',
      run: () => go({ session: target.session, view: 'report', selection: null }),
    };
    // The button may be gone by the time of the answer, and a failure has its own toast.
    add.mutateAsync({ pin: target }).then(
      ({ title }) => toast(`Pinned to “${title}”`, { action }),
      () => {},
    );
  };
  const toggle = (target: Pin): void =>
    current && isPinned(target) ? void unpin(current.id, pinId(target)) : pin(target);
  return { isPinned, pin, toggle, busy: add.isPending };
}
