import { Check, RefreshCw, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionProps } from '#renderer/state/feature.ts';
import { Badge, EvidenceBadge, Inline, Section, SourceLink, Stat } from '#renderer/ui/index.ts';
import { PinButton } from '#renderer/views/report/PinButton.tsx';
import type { CacheOverview, RequestDetail } from '#shared/api/cache.ts';
import { formatAtLeast } from '#shared/cache/notes.ts';
import { CAUSE_LABELS, LIFETIME_LABELS } from '#shared/cache/types.ts';
import { formatCount, formatDollars, formatDuration, formatTokens } from '#shared/format.ts';
import styles from './cache.module.css';

interface DetailProps {
  detail: RequestDetail;
}

function Status({ detail: { cache, previous, usage } }: DetailProps): ReactNode {
  if (cache.break) {
    const { cause, evidence, expected } = cache.break;
    return (
      <>
        <Badge tone={expected ? 'neutral' : 'warning'} icon={expected ? RefreshCw : Unlink}>
          {CAUSE_LABELS[cause]}
        </Badge>
        <EvidenceBadge evidence={evidence} />
      </>
    );
  }
  if (!previous) return <Badge>First request</Badge>;
  if (!usage.cacheRead) return <Badge>Nothing was cached</Badge>;
  return (
    <Badge tone="success" icon={Check}>
      Prefix kept
    </Badge>
  );
}

/** The chosen request's heading, over its picture. */
export function Verdict({
  session,
  detail,
  children,
}: SessionProps & DetailProps & { children: ReactNode }): ReactNode {
  const { id, index, source, event, cache } = detail;
  const title = (
    <Inline className={styles.heading}>
      Request {formatCount(index + 1)}
      <Status detail={detail} />
    </Inline>
  );
  const actions = (
    <>
      {source && <SourceLink source={source} event={event} inspect />}
      {cache.broke && <PinButton pin={{ type: 'cache-break', session, request: id }} />}
    </>
  );
  return (
    <Section title={title} actions={actions}>
      {children}
    </Section>
  );
}

function intactWords({ previous, usage }: RequestDetail): string {
  if (!previous) return 'A conversation starts by writing its prompt to the cache. What it reads, others had cached.';
  if (!usage.cacheRead) return 'The previous request left nothing in the cache, so there was nothing to lose.';
  return 'Everything new landed at the tail, after the cached prefix. Edits, results and reminders are appended and earlier blocks stay as they were, so they cost only their own tokens.';
}

export function Explanation({ detail }: DetailProps): ReactNode {
  const broken = detail.cache.break;
  if (!broken) return <p className={`${styles.prose} muted`}>{intactWords(detail)}</p>;
  const { explanation, recomputed, cost, hints, advice, expected } = broken;
  const price = cost === null ? 'their price is not known' : `that cost ${formatDollars(cost)} more than reading them`;
  return (
    <div className={styles.prose}>
      <p>
        {explanation} {formatTokens(recomputed)} tokens were {expected ? 'written' : 'paid for again'}; {price}.
      </p>
      {hints.map((hint) => (
        <p key={hint} className="muted">
          <b>Hint, not proof:</b> {hint}
        </p>
      ))}
      {advice && (
        <p>
          <b>Next time:</b> {advice}
        </p>
      )}
    </div>
  );
}

/** The simulated read beside the recorded one. */
export function Simulation({ detail, overview: { bars } }: DetailProps & { overview: CacheOverview }): ReactNode {
  const { usage, cache, cost, placeholderOutput, previous, reasoning, disagreement } = detail;
  const compared = bars.filter(({ agrees }) => agrees !== null);
  const agreeing = compared.filter(({ agrees }) => agrees);
  const pause =
    previous?.idleMs == null ? '' : `, sent ${formatDuration(Math.max(0, previous.idleMs))} after the last use`;
  return (
    <Section
      title="Simulated and recorded"
      hint={`within 1% in ${formatCount(agreeing.length)} of ${formatCount(compared.length)} requests`}
    >
      <Inline>
        <Stat label="simulated read">{formatCount(cache.simulatedRead)}</Stat>
        <Stat label="recorded read">{formatCount(usage.cacheRead)}</Stat>
        <Stat label="written">{formatCount(usage.cacheWrite)}</Stat>
        <Stat label="uncached">{formatCount(usage.input)}</Stat>
        <Stat label="list price">{formatAtLeast(cost, placeholderOutput)}</Stat>
      </Inline>
      <div className={styles.prose}>
        <p>
          {reasoning} {disagreement ? <b>{disagreement}</b> : cache.agrees && 'The service agreed.'}
        </p>
        <p className="muted small">
          {detail.model}, {LIFETIME_LABELS[cache.lifetime]} cache{pause}.
          {placeholderOutput && ' Its output count is a placeholder.'}
        </p>
      </div>
    </Section>
  );
}
