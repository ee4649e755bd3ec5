import { type ReactNode, useMemo } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { setPlayhead, useParam } from '#renderer/state/navigation.ts';
import { type Column, Empty, Loaded, Segmented, Spacer, Table, Toolbar } from '#renderer/ui/index.ts';
import type { RequestRow } from '#shared/api/cache.ts';
import { formatAtLeast } from '#shared/cache/notes.ts';
import { CAUSE_LABELS } from '#shared/cache/types.ts';
import { formatCount, formatTime } from '#shared/format.ts';

const FILTERS = {
  all: { label: 'All', holds: (): boolean => true, none: '' },
  breaks: { label: 'Breaks', holds: ({ cache }: RequestRow): boolean => cache.broke, none: 'Nothing broke the cache' },
  disagreements: {
    label: 'Disagreements',
    holds: ({ cache }: RequestRow): boolean => cache.agrees === false,
    none: 'The simulation agrees with every recorded read',
  },
};

type Filter = keyof typeof FILTERS;

const OPTIONS = (Object.keys(FILTERS) as Filter[]).map((value) => ({ value, label: FILTERS[value].label }));

const tokens = (title: string, of: (row: RequestRow) => number | null): Column<RequestRow> => ({
  title,
  width: '1fr',
  numeric: true,
  cell: (row) => formatCount(of(row)),
  sortBy: (row) => of(row) ?? -1,
});

const COLUMNS: Column<RequestRow>[] = [
  {
    title: '#',
    width: '54px',
    numeric: true,
    cell: ({ index }) => formatCount(index + 1),
    sortBy: ({ index }) => index,
  },
  { title: 'Sent', width: '72px', cell: ({ time }) => <span className="muted numeric">{formatTime(time)}</span> },
  {
    ...tokens('Simulated', ({ cache }) => cache.simulatedRead),
    width: '1.4fr',
    cell: ({ cache }) =>
      cache.agrees === false ? <b>≠ {formatCount(cache.simulatedRead)}</b> : formatCount(cache.simulatedRead),
  },
  tokens('Read', ({ usage }) => usage.cacheRead),
  tokens('Written', ({ usage }) => usage.cacheWrite),
  {
    ...tokens('Cost', ({ cost }) => cost),
    cell: ({ cost, placeholderOutput }) => formatAtLeast(cost, placeholderOutput),
  },
  {
    title: 'Break',
    width: '2fr',
    cell: ({ cache, agent }) => (
      <span className={cache.cause ? 'truncate' : 'truncate muted'}>
        {cache.cause ? CAUSE_LABELS[cache.cause] : agent && 'Subagent'}
      </span>
    ),
    sortBy: ({ cache }) => cache.cause ?? '~',
  },
];

export function RequestsPage({
  session,
  chosen,
  onOpen,
}: SessionProps & { chosen: string; onOpen(): void }): ReactNode {
  const [filter, setFilter] = useParam<Filter>('cache.filter', 'all');
  const query = useApi('cache.requests', { session });
  const { holds, none } = FILTERS[filter] ?? FILTERS.all;
  const rows = useMemo(() => query.data?.filter(holds) ?? [], [query.data, holds]);
  return (
    <>
      <Toolbar>
        <Segmented label="Requests shown" value={filter} options={OPTIONS} onChange={setFilter} />
        <Spacer />
        <span className="muted" title="A cost marked ≥ has a placeholder output count">
          API list prices
        </span>
      </Toolbar>
      <Loaded query={query}>
        {() =>
          rows.length === 0 ? (
            <Empty title={none} />
          ) : (
            <Table
              label="Requests"
              columns={COLUMNS}
              items={rows}
              itemKey={({ id }) => id}
              selected={chosen}
              onSelect={({ id }) => setPlayhead(id)}
              onOpen={onOpen}
            />
          )
        }
      </Loaded>
    </>
  );
}
