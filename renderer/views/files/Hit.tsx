import { CircleCheck, CircleHelp, FoldVertical, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { go } from '#renderer/state/navigation.ts';
import { Badge, CategoryChip, EvidenceBadge, Inline, LinkButton, SourceLink } from '#renderer/ui/index.ts';
import type { TraceHit } from '#shared/files/results.ts';
import { formatPercent, formatTime } from '#shared/format.ts';
import styles from './files.module.css';
import { inspectEvent, openLifeline } from './places.ts';

const FRESHNESS = {
  current: { tone: 'success', icon: CircleCheck, children: 'current' },
  outdated: { tone: 'warning', icon: History, children: 'outdated' },
  'possibly-outdated': { tone: 'warning', icon: CircleHelp, children: 'possibly outdated' },
} as const;

interface HitProps {
  hit: TraceHit;
  request: string;
}

/** What holds the text, and how it stood. The name opens it. */
export function HitHeading({ hit, request }: HitProps): ReactNode {
  const { event, item, category, label, freshness, score, reason } = hit;
  const open = (): void =>
    event ? inspectEvent(event) : go({ at: request, selection: item ? { kind: 'item', id: item } : null });
  return (
    <div className={styles.hitHeading}>
      <CategoryChip category={category}>
        <LinkButton title={label} onClick={open}>
          {label}
        </LinkButton>
      </CategoryChip>
      <Badge {...FRESHNESS[freshness]} title={reason} />
      {item === null && <Badge icon={FoldVertical}>no longer in context</Badge>}
      {score < 1 && <span className="muted small numeric">{formatPercent(score)} of it</span>}
    </div>
  );
}

export function Hit({ hit, request }: HitProps): ReactNode {
  const { excerpt, freshness, reason, evidence, source, event, path, version, time } = hit;
  return (
    <li className={styles.hit}>
      <HitHeading hit={hit} request={request} />
      <pre className={styles.excerpt}>
        {excerpt.map(({ text, matched }, at) => (
          <span key={at} data-matched={matched || undefined}>
            {text || ' '}
          </span>
        ))}
      </pre>
      {(freshness !== 'current' || evidence === 'unverified') && <p className="muted small">{reason}</p>}
      <Inline className="small">
        <EvidenceBadge evidence={evidence} />
        {time !== null && <span className="muted numeric">{formatTime(time)}</span>}
        {source && <SourceLink source={source} event={event} />}
        {path && version && <LinkButton onClick={() => openLifeline({ path, left: version })}>Lifeline</LinkButton>}
      </Inline>
    </li>
  );
}
