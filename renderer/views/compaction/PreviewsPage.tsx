import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '#renderer/ui/index.ts';
import type { Preview } from '#shared/compaction/types.ts';
import { formatCount } from '#shared/format.ts';
import styles from './compaction.module.css';
import { clipped, EventTable } from './EventTable.tsx';

export function PreviewsPage({ previews }: { previews: Preview[] }): ReactNode {
  if (previews.length === 0) {
    return (
      <Empty icon={CircleCheck} title="No output was replaced by a preview">
        Claude Code saves a very large output to a file and sends the model only its start. That did not happen here.
      </Empty>
    );
  }
  return (
    <>
      <p className={styles.lead}>
        These outputs were too large to send. The model got their start and the path of a file with the rest.
      </p>
      <EventTable
        label="Outputs replaced by a preview"
        items={previews}
        eventOf={({ event }) => event}
        columns={[
          { title: 'Turn', width: '52px', numeric: true, cell: ({ turn }) => turn },
          { title: 'Output of', cell: ({ label }) => clipped(label) },
          { title: 'Full size', width: '84px', numeric: true, cell: ({ fullSize }) => fullSize ?? '–' },
          { title: 'Characters sent', width: '120px', numeric: true, cell: ({ sentChars }) => formatCount(sentChars) },
        ]}
      />
    </>
  );
}
