import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useFirstPaint } from '#renderer/state/first-paint.ts';
import { openFinding, useRoute, useSelected } from '#renderer/state/navigation.ts';
import { SeverityIcon, VirtualList } from '#renderer/ui/index.ts';
import { formatCount } from '#shared/format.ts';
import styles from './Sidebar.module.css';

const ROW = 44;

export function SessionFindings({ session }: SessionProps): ReactNode {
  const findings = useApi('findings.list', useFirstPaint(session) ? { session } : null).data;
  const opened = useRoute((route) => route.params.finding);
  const event = useSelected('event');
  if (!findings?.length) return null;
  return (
    <section className={styles.findings}>
      <h2>
        Findings here <span className="muted numeric">{formatCount(findings.length)}</span>
      </h2>
      <VirtualList
        label="Findings in this session"
        items={findings}
        itemKey={({ id }) => id}
        selected={opened ?? findings.find(({ events }) => events[0] === event)?.id}
        rowHeight={ROW}
        style={{ flex: `0 1 ${findings.length * ROW}px` }}
        onSelect={openFinding}
      >
        {({ severity, title }) => (
          <div className={styles.finding} title={title}>
            <SeverityIcon severity={severity} />
            <span>{title}</span>
          </div>
        )}
      </VirtualList>
    </section>
  );
}
