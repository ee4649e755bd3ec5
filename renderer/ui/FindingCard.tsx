import { EyeOff, Info, TriangleAlert, Undo2 } from 'lucide-react';
import { type ComponentType, createContext, type ReactNode, use } from 'react';
import { call } from '#renderer/platform/index.ts';
import { openFinding } from '#renderer/state/navigation.ts';
import { toast, toastError } from '#renderer/state/toasts.ts';
import type { Finding, FindingKind } from '#shared/findings/finding.ts';
import { IconButton } from './Button.tsx';
import { Badge, EvidenceBadge } from './badges.tsx';
import styles from './FindingCard.module.css';
import { Inline } from './layout.tsx';
import { SourceLink } from './links.tsx';

export const FINDING_LABELS: Record<FindingKind, string> = {
  'stale-snapshot': 'Stale snapshot',
  'lost-instruction': 'Lost instruction',
  'broken-instruction': 'Broken instruction',
  'stale-memory': 'Stale memory',
  'memory-truncated': 'Memory truncated',
  'memory-index': 'Memory index',
  'instructions-changed': 'Instructions changed',
  'cache-break': 'Cache break',
  'silent-context-loss': 'Silent context loss',
  'api-error': 'API error',
};

export function SeverityIcon({ severity }: Pick<Finding, 'severity'>): ReactNode {
  return severity === 'warning' ? (
    <TriangleAlert size={14} className={styles.warning} role="img" aria-label="Warning" />
  ) : (
    <Info size={14} className="muted" role="img" aria-label="Note" />
  );
}

function setDismissed(finding: Finding, dismissed: boolean): void {
  const undo = { label: 'Undo', run: () => setDismissed(finding, false) };
  call('findings.dismiss', { id: finding.id, session: finding.session, dismissed }).then(
    () => dismissed && toast('Finding dismissed', { action: undo }),
    toastError,
  );
}

/** The features' buttons for every card; the shell provides them. */
export const FindingActions = createContext<ComponentType<{ finding: Finding }>[]>([]);

interface FindingCardProps {
  finding: Finding & { dismissed?: boolean };
  /** Leaves out how we know. */
  brief?: boolean;
  /** More for its last line. */
  children?: ReactNode;
}

/** What happened and what to do. It opens on its evidence. */
export function FindingCard({ finding, brief = false, children }: FindingCardProps): ReactNode {
  const { severity, title, detail, advice, kind, evidence, sources, events, session, dismissed } = finding;
  return (
    <article className={styles.card}>
      <SeverityIcon severity={severity} />
      <div className={styles.body}>
        <button type="button" className={styles.title} data-finding={finding.id} onClick={() => openFinding(finding)}>
          {title}
        </button>
        {!brief && detail && <p className="muted">{detail}</p>}
        {advice && <p className={brief ? 'muted' : undefined}>{advice}</p>}
        <Inline className={styles.meta}>
          <Badge tone={severity === 'warning' ? 'warning' : 'neutral'}>{FINDING_LABELS[kind]}</Badge>
          <EvidenceBadge evidence={evidence} />
          {!brief && sources[0] && <SourceLink source={sources[0]} event={events[0]} session={session} />}
          {children}
        </Inline>
      </div>
      <div className={styles.actions}>
        {use(FindingActions).map((Actions, position) => (
          <Actions key={position} finding={finding} />
        ))}
        <IconButton
          icon={dismissed ? Undo2 : EyeOff}
          label={dismissed ? 'Restore this finding' : 'Dismiss this finding'}
          onClick={() => setDismissed(finding, !dismissed)}
        />
      </div>
    </article>
  );
}
