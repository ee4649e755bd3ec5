import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { usePlayhead } from '#renderer/state/navigation.ts';
import {
  Badge,
  DiffView,
  Empty,
  EvidenceBadge,
  Facts,
  Inline,
  Loaded,
  Notice,
  Scroll,
  Section,
  SourceLink,
  TextBlock,
} from '#renderer/ui/index.ts';
import { formatDateTime } from '#shared/format.ts';
import { DISK_LABELS } from '#shared/memory/labels.ts';
import type { LoadedInstruction } from '#shared/memory/types.ts';
import styles from './memory.module.css';

function Text({ entry: { text, disk, path } }: { entry: LoadedInstruction }): ReactNode {
  if (text === null) {
    return disk?.text ? (
      <Section title="On disk today" hint="not what the model saw">
        <TextBlock text={disk.text} />
      </Section>
    ) : null;
  }
  if (disk?.status !== 'changed') {
    return (
      <Section title="As loaded">
        <TextBlock text={text} />
      </Section>
    );
  }
  return (
    <div className={styles.tallDiff}>
      <DiffView
        path={path ?? ''}
        original={{ label: 'As loaded', text: text.trim() }}
        modified={{ label: 'On disk now', text: disk.text ?? '' }}
      />
    </div>
  );
}

export function InstructionInspector({ session, id }: SessionProps & { id: string }): ReactNode {
  const query = useApi('memory.loaded', { session, request: usePlayhead() ?? undefined });
  return (
    <Loaded query={query}>
      {({ loaded }) => {
        const entry = loaded.find((candidate) => candidate.id === id);
        if (!entry) return <Empty title="Not in this request">The request under the playhead did not carry it.</Empty>;
        const { name, kind, path, why, evidence, at, disk, remark } = entry;
        return (
          <Scroll label={name}>
            <Inline>
              <h2 className={styles.name}>{name}</h2>
              <Badge>{kind}</Badge>
              <EvidenceBadge evidence={evidence} />
            </Inline>
            <Facts
              facts={{
                Path: path,
                Why: why,
                When: at && `${at.turn ? `Turn ${at.turn}` : 'At the start'}, ${formatDateTime(at.time)}`,
                Source: at && <SourceLink source={at.source} event={at.event} />,
                'Disk now': disk && DISK_LABELS[disk.status],
              }}
            />
            {remark && <Notice>{remark}</Notice>}
            <Text entry={entry} />
          </Scroll>
        );
      }}
    </Loaded>
  );
}
