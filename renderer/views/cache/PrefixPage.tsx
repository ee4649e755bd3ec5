import { DatabaseZap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { setPlayhead, useParam } from '#renderer/state/navigation.ts';
import { type Column, Empty, Scroll, Section, Table } from '#renderer/ui/index.ts';
import type { CacheOverview, PricedBreak, RequestDetail } from '#shared/api/cache.ts';
import { CAUSE_LABELS } from '#shared/cache/types.ts';
import { formatCount, formatDollars, formatTokens } from '#shared/format.ts';
import { ChangesDialog } from './ChangesDialog.tsx';
import styles from './cache.module.css';
import { PrefixPicture } from './PrefixPicture.tsx';
import { RequestChart } from './RequestChart.tsx';
import { Explanation, Simulation, Verdict } from './Verdict.tsx';
import { WhatIf } from './WhatIf.tsx';

const BREAK_COLUMNS: Column<PricedBreak>[] = [
  {
    title: 'Request',
    width: '76px',
    numeric: true,
    cell: ({ index }) => formatCount(index + 1),
    sortBy: ({ index }) => index,
  },
  {
    title: 'Cause',
    cell: ({ cause, expected }) => `${CAUSE_LABELS[cause]}${expected ? ' (expected)' : ''}`,
    sortBy: ({ cause }) => cause,
  },
  { title: 'Evidence', width: '90px', cell: ({ evidence }) => evidence },
  {
    title: 'Recomputed',
    width: '100px',
    numeric: true,
    cell: ({ recomputed }) => formatTokens(recomputed),
    sortBy: ({ recomputed }) => recomputed,
  },
  {
    title: 'Extra cost',
    width: '90px',
    numeric: true,
    cell: ({ cost }) => formatDollars(cost),
    sortBy: ({ cost }) => cost ?? -1,
  },
];

export function PrefixPage({
  session,
  overview,
  detail,
}: SessionProps & { overview: CacheOverview; detail: RequestDetail }): ReactNode {
  const [block, pick] = useParam('cache.block', '');
  const [comparing, setComparing] = useState(false);
  const comparable = detail.prefix.divergence?.comparable === true;
  const compare = (): void => setComparing(true);
  useCommands(
    comparable ? [{ id: 'cache.diff', title: 'Show what changed', group: 'Cache', keys: 'd', run: compare }] : [],
  );

  if (!overview.reported) {
    return (
      <Empty icon={DatabaseZap} title="No cache figures">
        The provider of {detail.model} reported no cache reads or writes in this conversation, so there is no prefix to
        show and nothing to simulate.
      </Empty>
    );
  }
  return (
    <Scroll label="Cache prefix">
      <RequestChart overview={overview} chosen={detail.id} />
      <Verdict session={session} detail={detail}>
        <PrefixPicture detail={detail} picked={block} onPick={pick} onCompare={compare} />
        <Explanation detail={detail} />
      </Verdict>
      <div className={styles.columns}>
        <Simulation detail={detail} overview={overview} />
        <WhatIf session={session} detail={detail} lifetimes={overview.alternatives} picked={block} onPick={pick} />
      </div>
      {overview.breaks.length > 0 && (
        <Section title="Breaks" hint="in this conversation">
          <Table
            label="Cache breaks"
            columns={BREAK_COLUMNS}
            items={overview.breaks}
            itemKey={({ request }) => request}
            selected={detail.id}
            onSelect={({ request }) => setPlayhead(request)}
            maxRows={8}
          />
        </Section>
      )}
      {comparing && <ChangesDialog session={session} detail={detail} onClose={() => setComparing(false)} />}
    </Scroll>
  );
}
