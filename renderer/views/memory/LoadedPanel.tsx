import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { select, usePlayhead, useRoute, useSelected } from '#renderer/state/navigation.ts';
import {
  Badge,
  type Column,
  Empty,
  EvidenceBadge,
  FindingCard,
  Loaded,
  Notice,
  Scroll,
  Section,
  Table,
} from '#renderer/ui/index.ts';
import type { Finding } from '#shared/findings/finding.ts';
import { DISK_LABELS } from '#shared/memory/labels.ts';
import type { LoadedInstruction, LoadedInstructions } from '#shared/memory/types.ts';

const text = (content: string, className: string = 'truncate', title: string = content): ReactNode => (
  <span className={className} title={title}>
    {content}
  </span>
);

function diskCell({ disk }: LoadedInstruction): ReactNode {
  if (!disk) return null;
  const differs = disk.status === 'changed' || disk.status === 'missing';
  return differs ? (
    <Badge tone="warning">{DISK_LABELS[disk.status]}</Badge>
  ) : (
    text(DISK_LABELS[disk.status], 'muted truncate')
  );
}

const LOADED: Column<LoadedInstruction>[] = [
  { title: 'Name', width: '3fr', cell: ({ name, path }) => text(name, 'truncate', path ?? name) },
  { title: 'Kind', width: '68px', cell: ({ kind }) => kind },
  { title: 'Turn', width: '44px', numeric: true, cell: ({ at }) => (at ? at.turn || 'start' : null) },
  { title: 'Why', width: '4fr', cell: ({ why }) => text(why, 'muted truncate') },
  { title: 'Evidence', width: '96px', cell: ({ evidence }) => <EvidenceBadge evidence={evidence} /> },
  { title: 'Disk now', width: '96px', cell: diskCell },
];

const BESIDE_INSPECTOR = LOADED.filter(({ title }) => title !== 'Why');

const ABSENT: Column<LoadedInstructions['absent'][number]>[] = [
  { title: 'Name', width: '2fr', cell: ({ name, path }) => text(name, 'truncate', path) },
  { title: 'Kind', width: '68px', cell: ({ kind }) => kind },
  { title: 'Why not', width: '4fr', cell: ({ why }) => text(why, 'muted truncate') },
];

export function LoadedPanel({ session, finding }: SessionProps & { finding: Finding | undefined }): ReactNode {
  const query = useApi('memory.loaded', { session, request: usePlayhead() ?? undefined });
  const selected = useSelected('instruction');
  const inspecting = useRoute(({ selection }) => selection !== null);
  return (
    <Loaded query={query} label="Reading the instructions">
      {({ loaded, absent, recorded }) => {
        if (loaded.length + absent.length === 0) {
          return (
            <Empty
              icon={FileText}
              title={recorded ? 'This request carried no instruction files' : 'The log does not say what was loaded'}
            >
              {recorded
                ? 'None is recorded, and none is on disk.'
                : 'This format does not record CLAUDE.md or the memory index, and none is on disk here. They may still have been sent.'}
            </Empty>
          );
        }
        const edited = loaded.findLast(
          ({ remark, disk, kind }) => remark && kind !== 'hook' && disk?.status === 'changed',
        );
        return (
          <Scroll label="What was loaded">
            {finding && <FindingCard finding={finding} />}
            {!finding && !inspecting && edited && (
              <Notice>
                <strong>{edited.name}</strong>: {edited.remark}
              </Notice>
            )}
            {!recorded && (
              <Notice>
                This format does not record the files that load at start-up. Those marked unverified are on disk today,
                and may have differed.
              </Notice>
            )}
            <Section title="In this request" hint="Move the playhead to see another">
              {loaded.length === 0 ? (
                <p className="muted">Nothing is recorded as loaded.</p>
              ) : (
                <Table
                  label="Loaded"
                  columns={inspecting ? BESIDE_INSPECTOR : LOADED}
                  items={loaded}
                  maxRows={18}
                  itemKey={({ id }) => id}
                  selected={selected}
                  onSelect={({ id }) => select({ kind: 'instruction', id })}
                />
              )}
            </Section>
            {absent.length > 0 && (
              <Section title="On disk, but not loaded">
                <Table label="Not loaded" columns={ABSENT} items={absent} maxRows={12} itemKey={({ path }) => path} />
              </Section>
            )}
          </Scroll>
        );
      }}
    </Loaded>
  );
}
