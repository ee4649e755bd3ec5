import { type ReactNode, useMemo, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go, useParam } from '#renderer/state/navigation.ts';
import { useSessionSummary } from '#renderer/state/session.ts';
import {
  type Column,
  Inline,
  LinkButton,
  Loaded,
  Scroll,
  Segmented,
  Stat,
  Table,
  Toolbar,
} from '#renderer/ui/index.ts';
import type { CostGroup, CostReport, CostRow } from '#shared/api/cache.ts';
import { formatSpend, LIST_PRICE_NOTE, omissionsOf } from '#shared/cache/notes.ts';
import { formatCount, formatDollars, formatPercent, formatTokens, plural } from '#shared/format.ts';
import styles from './cache.module.css';

const SCOPES = [
  { value: 'session', label: 'This session' },
  { value: 'project', label: 'This project' },
  { value: 'all', label: 'All sessions' },
] as const;

type Scope = (typeof SCOPES)[number]['value'];

const GROUP_LABELS: Record<CostGroup, string> = {
  cause: 'Cause',
  model: 'Model',
  session: 'Session',
  project: 'Project',
};

const GROUPS: Record<Scope, CostGroup[]> = {
  session: ['cause', 'model'],
  project: ['cause', 'model', 'session'],
  all: ['cause', 'model', 'session', 'project'],
};

function columnsFor(by: CostGroup, rows: CostRow[]): Column<CostRow>[] {
  const figure = (
    title: string,
    key: 'requests' | 'breaks' | 'recomputed' | 'cost' | 'breakCost',
    format: typeof formatCount,
  ): Column<CostRow> => ({
    title,
    width: key === 'breaks' ? '64px' : '92px',
    numeric: true,
    cell: (row) => format(row[key]),
    sortBy: (row) => row[key] ?? -1,
  });
  const amount = (row: CostRow): number => (by === 'cause' ? row.breakCost : row.cost) ?? 0;
  const most = rows.reduce((dearest, row) => Math.max(dearest, amount(row)), 0) || 1;
  const name: Column<CostRow> = {
    title: GROUP_LABELS[by],
    width: '3fr',
    cell: ({ label }) => (
      <span className="truncate" title={label}>
        {label}
      </span>
    ),
    sortBy: ({ label }) => label,
  };
  const share: Column<CostRow> = {
    title: 'Relative',
    cell: (row) => <span className={styles.measure} style={{ width: `${(100 * amount(row)) / most}%` }} />,
  };
  const breaks = figure('Breaks', 'breaks', formatCount);
  const extra = figure('Break cost', 'breakCost', formatDollars);
  return by === 'cause'
    ? [name, share, breaks, figure('Recomputed', 'recomputed', formatTokens), extra]
    : [
        name,
        share,
        figure('Requests', 'requests', formatCount),
        { ...figure('Cost', 'cost', formatDollars), cell: formatSpend },
        breaks,
        extra,
      ];
}

function Report({ report, by }: { report: CostReport; by: CostGroup }): ReactNode {
  const { rows, total, pending } = report;
  const [selected, setSelected] = useState<string | null>(null);
  const columns = useMemo(() => columnsFor(by, rows), [by, rows]);
  const prompt = total.input + total.cacheRead + total.cacheWrite;
  const open = ({ key }: CostRow): void => go({ session: key, view: 'cache' });
  return (
    <Scroll label="Cost">
      <Inline>
        <Stat label={`for ${plural(total.requests, 'request')}`}>{formatSpend(total)}</Stat>
        <Stat label={`of it for ${plural(total.breaks, 'break')}`}>{formatDollars(total.breakCost)}</Stat>
        <Stat label={`of ${formatTokens(prompt)} prompt tokens read from the cache`}>
          {formatPercent(total.cacheRead + total.cacheWrite > 0 ? total.cacheRead / prompt : null)}
        </Stat>
      </Inline>
      <div className={`${styles.prose} muted small`}>
        {pending > 0 && <p>Leaves out {plural(pending, 'session')} still being analysed.</p>}
        {omissionsOf(report).map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        <p>
          {LIST_PRICE_NOTE} <LinkButton onClick={() => go({ screen: 'settings' })}>Set prices</LinkButton>
        </p>
      </div>
      {rows.length > 0 ? (
        <Table
          label={`Cost by ${by}`}
          columns={columns}
          items={rows}
          itemKey={({ key }) => key}
          selected={selected}
          onSelect={({ key }) => setSelected(key)}
          onOpen={by === 'session' ? open : undefined}
          maxRows={14}
        />
      ) : (
        <p className="muted">{by === 'cause' ? 'Nothing broke the cache.' : 'No requests were made.'}</p>
      )}
    </Scroll>
  );
}

export function CostPage({ session }: SessionProps): ReactNode {
  const [scope, setScope] = useParam<Scope>('cache.scope', 'session');
  const [wanted, setGroup] = useParam<CostGroup>('cache.by', 'cause');
  const groups = GROUPS[scope] ?? GROUPS.all;
  const by = groups.includes(wanted) ? wanted : 'cause';
  const project = useSessionSummary(session)?.project;
  const within = scope === 'session' ? { session } : scope === 'project' ? { project } : {};
  const query = useApi('cache.costs', { by, ...within }, { keepPrevious: false });
  return (
    <>
      <Toolbar>
        <Segmented label="Scope" value={scope} options={SCOPES} onChange={setScope} />
        <span className="muted">by</span>
        <Segmented
          label="Group by"
          value={by}
          options={groups.map((value) => ({ value, label: GROUP_LABELS[value] }))}
          onChange={setGroup}
        />
      </Toolbar>
      <Loaded query={query}>{(report) => <Report report={report} by={by} />}</Loaded>
    </>
  );
}
