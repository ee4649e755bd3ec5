import { Pin as PinIcon, PinOff } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { Button, IconButton } from '#renderer/ui/index.ts';
import type { Pin } from '#shared/report/pin.ts';
import { usePin } from './use-pin.ts';

interface PinButtonProps {
  pin: Pin;
  /** Shows a word beside the icon. */
  labelled?: boolean;
}

export function PinButton({ pin, labelled }: PinButtonProps): ReactNode {
  const { isPinned, toggle, busy } = usePin();
  const pinned = isPinned(pin);
  const props = {
    icon: pinned ? PinOff : PinIcon,
    'aria-pressed': pinned,
    'aria-busy': busy,
    onClick: (event: MouseEvent) => {
      event.stopPropagation();
      toggle(pin);
    },
  };
  return labelled ? <Button {...props}>Pin to report</Button> : <IconButton {...props} label="Pin to report" />;
}
