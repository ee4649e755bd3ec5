import { SearchX } from 'lucide-react';
import { type ReactNode, useDeferredValue, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { go, useParam } from '#renderer/state/navigation.ts';
import { Empty, EvidenceBadge, Inline, LinkButton, Loaded, Spacer } from '#renderer/ui/index.ts';
import type { ContextSummary } from '#shared/api/context.ts';
import { type Order, sumTokens } from '#shared/context/listing.ts';
import type { Category } from '#shared/context/types.ts';
import type { Waste } from '#shared/context/waste.ts';
import { formatCount, formatPercent, formatTokens } from '#shared/format.ts';
import { Composition } from './bars.tsx';
import styles from './Context.module.css';
import { Label, RowTable } from './RowTable.tsx';
import { YieldSentence } from './Subagents.tsx';

export interface RequestProps {
  session: string;
  at: string | null;
}

const WASTE_SHOWN = 3;
const OPEN_AT_FIRST: Category[] = ['instructions', 'memory'];

const BASES = {
  'request-log': { evidence: 'recorded', text: 'Rebuilt from the request log, each message confirmed by its hash' },
  records: { evidence: 'inferred', text: 'Worked out from the records, as this request was not logged' },
} as const;

function WasteList({ waste, total }: { waste: readonly Waste[]; total: number }): ReactNode {
  const [all, setAll] = useState(false);
  const show = ({ items: [id] }: Waste): void =>
    go({ selection: id ? { kind: 'item', id } : null, params: { 'context.mode': 'heaviest', 'context.filter': null } });
  return (
    <section aria-label="Waste" className={styles.waste}>
      <Inline>
        <h2>Waste</h2>
        <span className="muted">
          {formatTokens(sumTokens(waste))} tokens, {formatPercent(sumTokens(waste) / total)} of this request
        </span>
        {waste.length > WASTE_SHOWN && (
          <LinkButton onClick={() => setAll(!all)}>{all ? 'Show fewer' : `Show all ${waste.length}`}</LinkButton>
        )}
      </Inline>
      <ul>
        {waste.slice(0, all ? undefined : WASTE_SHOWN).map((each, at) => (
          <li key={each.items[0]} title={each.advice}>
            <span className="numeric">{formatTokens(each.tokens)}</span>
            <LinkButton className="truncate" onClick={() => show(each)}>
              <Label text={each.subject} file={each.kind === 'copies'} />
            </LinkButton>
            <span>{each.claim}.</span>
            <span className="muted truncate">
              {waste.findIndex(({ kind }) => kind === each.kind) === at && each.advice}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Heading({ session, summary }: { session: string; summary: ContextSummary }): ReactNode {
  const { tokens, estimated, model, basis, totals, agent } = summary;
  return (
    <header className={styles.heading}>
      <Inline>
        <strong className={styles.total}>
          {estimated && '≈ '}
          {formatCount(tokens)}
        </strong>
        <span className="muted">
          tokens sent to {model}
          {estimated && ', estimated: the provider reported no size'}
        </span>
        <Spacer />
        <span className={styles.basis}>{BASES[basis].text}</span>
        <EvidenceBadge evidence={BASES[basis].evidence} />
      </Inline>
      <Composition totals={totals} />
      {agent !== null && <YieldSentence session={session} agent={agent} />}
    </header>
  );
}

/** Everything that one request carried. */
export function Listing({ session, at, order, filter }: RequestProps & { order: Order; filter: string }): ReactNode {
  const [opened, setOpened] = useParam('context.open', OPEN_AT_FIRST.join('\n'));
  const open = opened.split('\n').filter(Boolean);
  const summary = useApi('context.summary', { session, at });
  const rows = useApi('context.rows', { session, at, order, open, filter: useDeferredValue(filter) });
  const toggle = (key: string): void =>
    setOpened((open.includes(key) ? open.filter((other) => other !== key) : [...open, key]).join('\n'));
  return (
    <Loaded query={summary}>
      {(request) => (
        <>
          <Heading session={session} summary={request} />
          <Loaded query={rows}>
            {(list) =>
              list.length > 0 ? (
                <RowTable label="Context" rows={list} total={request.tokens} onToggle={toggle} />
              ) : (
                <Empty icon={SearchX} title={`Not in what request ${formatCount(request.number)} is known to carry`}>
                  {request.totals[0]
                    ? `${formatTokens(request.totals[0])} tokens were sent but not recorded, so it may be among those.`
                    : 'No item of this request holds that text.'}
                </Empty>
              )
            }
          </Loaded>
          {request.waste.length > 0 && <WasteList waste={request.waste} total={request.tokens} />}
        </>
      )}
    </Loaded>
  );
}
