import { type ReactNode, useState } from 'react';
import { go, openEvent } from '#renderer/state/navigation.ts';
import { type Column, EvidenceBadge, Table } from '#renderer/ui/index.ts';
import { formatDate } from '#shared/format.ts';
import { describeNext, USE_LABELS } from '#shared/memory/labels.ts';
import type { NoteUse } from '#shared/memory/types.ts';

const COLUMNS: Column<NoteUse>[] = [
  { title: 'Session', width: '2fr', cell: ({ title }) => <span className="truncate">{title}</span> },
  { title: 'When', width: '92px', cell: ({ time }) => formatDate(time) },
  { title: 'As', width: '84px', cell: ({ how }) => USE_LABELS[how] },
  { title: 'Evidence', width: '96px', cell: ({ evidence }) => <EvidenceBadge evidence={evidence} /> },
  {
    title: 'What the model did next',
    width: '3fr',
    cell: (use) => (
      <span className="truncate mono" title={describeNext(use.next)}>
        {describeNext(use.next)}
      </span>
    ),
  },
];

const keyOf = ({ session, how }: NoteUse): string => `${session} ${how}`;

function open({ session, at, next }: NoteUse): void {
  const event = at?.event ?? next[0]?.event;
  if (event) openEvent(event, { session });
  else go({ session });
}

export function NoteUses({ uses }: { uses: NoteUse[] }): ReactNode {
  const [selected, setSelected] = useState<string | null>(null);
  if (uses.length === 0) return <p className="muted">No session is known to have loaded or read it.</p>;
  return (
    <Table
      label="Sessions it reached"
      columns={COLUMNS}
      items={uses}
      maxRows={10}
      itemKey={keyOf}
      selected={selected}
      onSelect={(use, by) => (by === 'pointer' ? open(use) : setSelected(keyOf(use)))}
      onOpen={open}
    />
  );
}
