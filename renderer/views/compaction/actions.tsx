import { ListPlus, Split } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '#renderer/platform/index.ts';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { EventProps } from '#renderer/state/feature.ts';
import { toast, toastError } from '#renderer/state/toasts.ts';
import { Button } from '#renderer/ui/index.ts';
import { openInstruction, openLoss } from './place.ts';

/** Without `text`, it marks the whole event. */
export function MarkButton({ session, event, text }: EventProps & { text?: string }): ReactNode {
  // The button goes with the selection, so the answer must not depend on its being mounted.
  const mark = (): Promise<void> =>
    call('compaction.mark', { session, event: event.id, quote: text }).then(
      (id) => toast('Added to the instruction ledger', { action: { label: 'Show', run: () => openInstruction(id) } }),
      toastError,
    );
  const title = `Mark the ${text === undefined ? 'prompt' : 'selected text'} as an instruction`;
  useCommands([
    {
      id: `compaction.mark-${text === undefined ? 'prompt' : 'text'}`,
      title,
      group: 'Compaction',
      keys: 'm',
      run: mark,
    },
  ]);
  return (
    <Button icon={ListPlus} onClick={mark}>
      Mark as an instruction
    </Button>
  );
}

function FlowButton({ session, event }: EventProps): ReactNode {
  const loss = useApi('compaction.list', { session }).data?.losses.find(({ at }) => at.event === event.id);
  return (
    loss && (
      <Button icon={Split} onClick={() => openLoss(loss)}>
        What was dropped
      </Button>
    )
  );
}

export function EventActions(props: EventProps): ReactNode {
  if (props.event.kind === 'prompt') return <MarkButton {...props} />;
  return props.event.kind === 'compaction' && <FlowButton {...props} />;
}
