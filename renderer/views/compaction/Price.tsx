import type { ReactNode } from 'react';
import { EventLink, Section } from '#renderer/ui/index.ts';
import type { MemoryWrite, Repeat } from '#shared/compaction/types.ts';
import { formatCount, formatTokens, plural } from '#shared/format.ts';
import { clipped, EventTable } from './EventTable.tsx';

const cost = (repeats: Repeat[]): string =>
  `${formatTokens(repeats.reduce((sum, { tokens }) => sum + tokens, 0))} tokens`;

export function Price({ repeats }: { repeats: Repeat[] }): ReactNode {
  const { read, command } = Object.groupBy(repeats, ({ kind }) => kind);
  const parts = [
    read && `${plural(read.length, 'file')} read again, ${cost(read)}`,
    command && `${plural(command.length, 'command')} run again, ${cost(command)}`,
  ];
  return (
    <Section title="The price" hint={parts.filter(Boolean).join(' · ')}>
      {repeats.length === 0 ? (
        <p className="muted small">Nothing that was dropped was read or run again.</p>
      ) : (
        <EventTable
          label="Work done again"
          items={repeats}
          maxRows={8}
          eventOf={({ event }) => event}
          columns={[
            { title: 'Done again', cell: ({ kind, label }) => clipped(`${kind === 'read' ? 'Read' : 'Ran'} ${label}`) },
            {
              title: 'Result',
              width: '140px',
              cell: ({ identical, earlier }) => (
                <EventLink event={earlier.event} inspect>
                  {identical ? 'same as' : 'differs from'} turn {earlier.turn}
                </EventLink>
              ),
            },
            {
              title: 'Tokens',
              width: '66px',
              numeric: true,
              cell: ({ tokens }) => formatCount(tokens),
              sortBy: ({ tokens }) => tokens,
            },
          ]}
        />
      )}
    </Section>
  );
}

const TIMINGS = { before: 'Before, from the original words', after: 'After, with only the summary of them' };

export function Memories({ memories }: { memories: MemoryWrite[] }): ReactNode {
  return (
    memories.length > 0 && (
      <Section title="Memories written">
        <EventTable
          label="Memories written around the compaction"
          items={memories}
          maxRows={6}
          eventOf={({ event }) => event}
          columns={[
            { title: 'Memory', cell: ({ label }) => clipped(label) },
            { title: 'When', cell: ({ timing }) => clipped(TIMINGS[timing]) },
          ]}
        />
      </Section>
    )
  );
}
