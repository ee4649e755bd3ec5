import { useAction, useApi } from '#renderer/state/api.ts';
import { go } from '#renderer/state/navigation.ts';
import { toast } from '#renderer/state/toasts.ts';
import { type Pin, pinId } from '#shared/report/pin.ts';

interface Pinning {
  isPinned(pin: Pin): boolean;
  toggle(pin: Pin): void;
  busy: boolean;
}

/** Pins to the current draft, or takes a pin out of it. */
export function usePin(): Pinning {
  const current = useApi('report.drafts', {}).data?.[0];
  const add = useAction('report.pin');
  const remove = useAction('report.unpin');
  const isPinned = (pin: Pin): boolean => current?.pins.includes(pinId(pin)) ?? false;
  const toggle = (pin: Pin): void => {
    if (current && isPinned(pin)) {
      remove.mutate({ draft: current.id, exhibit: pinId(pin) });
      return;
    }
    const action = { label: 'Open the report', run: () => go({ view: 'report', selection: null }) };
    add.mutate({ pin }, { onSuccess: ({ title }) => toast(`Pinned to “${title}”`, { action }) });
  };
  return { isPinned, toggle, busy: add.isPending };
}
