import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { Button, Inline, Notice } from '#renderer/ui/index.ts';
import { formatDateTime } from '#shared/format.ts';
import { INDEX_NAME, type Retirement } from '#shared/memory/types.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { openRegression } from './places.ts';

export function RetirementNotice({ session, retirement }: SessionProps & { retirement: Retirement }): ReactNode {
  const undo = useAction('memory.undo');
  const { id, note, time, replacement, query } = retirement;
  const name = baseName(note);
  const actions = (
    <Inline>
      <Button onClick={() => openRegression(query)}>Is it gone?</Button>
      <Button icon={Undo2} disabled={undo.isPending} onClick={() => undo.mutate({ session, id })}>
        Undo
      </Button>
    </Inline>
  );
  return (
    <Notice action={actions}>
      {name === INDEX_NAME ? `A line of ${name}` : name} was {replacement === null ? 'retired' : 'reworded'} on{' '}
      {formatDateTime(time)}.
    </Notice>
  );
}
