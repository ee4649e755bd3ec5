import { type ReactNode, useMemo } from 'react';
import { useParam } from '#renderer/state/navigation.ts';
import { type Column, EvidenceBadge, Section, Table } from '#renderer/ui/index.ts';
import { type Belonging, FATES, type Flow, TOPIC_NAMES, type Topic } from '#shared/compaction/types.ts';
import { FateLabel, SHORT_FATES } from './badges.tsx';
import { clipped, EventTable } from './EventTable.tsx';
import { PARAMS } from './place.ts';

interface TopicRow {
  topic: Topic;
  entries: Belonging[];
}

const TOPIC_COLUMNS: Column<TopicRow>[] = [
  {
    title: 'Topic',
    width: 'minmax(130px, 1fr)',
    cell: ({ topic, entries }) => (
      <span className={entries.length > 0 ? 'truncate' : 'truncate muted'}>
        {TOPIC_NAMES[topic]}
        {entries.every(({ fate }) => fate === null) && (
          <span className="muted"> · {entries.length > 0 ? 'not recorded' : 'none found'}</span>
        )}
      </span>
    ),
  },
  ...FATES.map((fate) => ({
    title: SHORT_FATES[fate],
    width: fate === 'kept' || fate === 'gone' ? '52px' : '78px',
    numeric: true,
    cell: ({ entries }: TopicRow) => entries.filter((entry) => entry.fate === fate).length || '',
  })),
];

export function Belongings({ flow }: { flow: Flow }): ReactNode {
  const rows = useMemo(
    () =>
      (Object.keys(TOPIC_NAMES) as Topic[]).map((topic) => ({
        topic,
        entries: flow.belongings.filter((entry) => entry.topic === topic),
      })),
    [flow],
  );
  const [topic, setTopic] = useParam<Topic>(
    PARAMS.topic,
    rows.find(({ entries }) => entries.length > 0)?.topic ?? 'files',
  );
  const entries = rows.find((row) => row.topic === topic)?.entries ?? [];
  return (
    <Section title="What the model knew" hint="Choose a topic to list it">
      <Table
        label="Topics"
        items={rows}
        columns={TOPIC_COLUMNS}
        maxRows={rows.length}
        itemKey={(row) => row.topic}
        selected={topic}
        onSelect={(row) => setTopic(row.topic)}
      />
      {entries.length > 0 && (
        <EventTable
          key={topic}
          label={TOPIC_NAMES[topic]}
          items={entries}
          maxRows={8}
          eventOf={({ at }) => at.event}
          columns={[
            {
              title: TOPIC_NAMES[topic],
              width: 'minmax(140px, 3fr)',
              cell: ({ name }) => clipped(name),
              sortBy: ({ name }) => name,
            },
            {
              title: 'Afterwards',
              width: 'minmax(110px, 2fr)',
              cell: ({ fate, outcome }) => <FateLabel fate={fate}>{outcome}</FateLabel>,
            },
            { title: 'Evidence', width: '96px', cell: ({ evidence }) => <EvidenceBadge evidence={evidence} /> },
          ]}
        />
      )}
      {!flow.reattachmentsRecorded && (
        <p className="muted small">
          This log does not record what Claude Code attached again. Up to five files, the invoked skills and the plan
          may have come back.
        </p>
      )}
    </Section>
  );
}
