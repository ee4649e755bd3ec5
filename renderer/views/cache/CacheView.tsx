import { ChevronLeft, ChevronRight, DatabaseZap } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { setPlayhead, useParam, usePlayhead, useRoute } from '#renderer/state/navigation.ts';
import { Empty, IconButton, Loaded, Pane, Segmented, Spacer, Toolbar } from '#renderer/ui/index.ts';
import type { CacheOverview, RequestDetail } from '#shared/api/cache.ts';
import { formatSpend } from '#shared/cache/notes.ts';
import { formatDollars, plural } from '#shared/format.ts';
import { CostPage } from './CostPage.tsx';
import styles from './cache.module.css';
import { PrefixPage } from './PrefixPage.tsx';
import { RequestsPage } from './RequestsPage.tsx';

const PAGES = [
  { value: 'prefix', label: 'Prefix' },
  { value: 'requests', label: 'Requests' },
  { value: 'cost', label: 'Cost' },
] as const;

type Page = (typeof PAGES)[number]['value'];

function BreakStepper({ session, index }: SessionProps & { index: number }): ReactNode {
  const breaks = useApi('cache.band', { session }).data?.breaks ?? [];
  const [before, after] = [breaks.findLast((at) => at.index < index), breaks.find((at) => at.index > index)];
  const previous = (): void => before && setPlayhead(before.request);
  const next = (): void => after && setPlayhead(after.request);
  useCommands([
    { id: 'cache.next-break', title: 'Next cache break', group: 'Cache', keys: 'n', run: next },
    { id: 'cache.previous-break', title: 'Previous cache break', group: 'Cache', keys: 'p', run: previous },
  ]);
  if (breaks.length === 0) return <span className="muted">No breaks</span>;
  return (
    <span className={styles.stepper}>
      <IconButton icon={ChevronLeft} label="Previous break" keys="p" disabled={!before} onClick={previous} />
      <span className="numeric">{plural(breaks.length, 'break')}</span>
      <IconButton icon={ChevronRight} label="Next break" keys="n" disabled={!after} onClick={next} />
    </span>
  );
}

function ConversationPicker({ overview, agent }: { overview: CacheOverview; agent: string | null }): ReactNode {
  const { conversations } = overview;
  if (conversations.length < 2) return null;
  const value = conversations.find((conversation) => conversation.agent === agent)?.last;
  return (
    <select
      aria-label="Conversation"
      className={styles.picker}
      value={value}
      onChange={(event) => setPlayhead(event.target.value)}
    >
      {conversations.map(({ last, label }) => (
        <option key={last} value={last}>
          {label}
        </option>
      ))}
    </select>
  );
}

function Pages({ session, main, detail }: SessionProps & { main: CacheOverview; detail: RequestDetail }): ReactNode {
  const [page, setPage] = useParam<Page>('cache.page', 'prefix');
  const finding = useRoute(({ params }) => params.finding);
  // A finding opens on its picture, whichever page was showing.
  useEffect(() => {
    if (finding) setPage('prefix');
  }, [finding, setPage]);
  const conversation = useApi('cache.overview', { session, agent: detail.agent });
  const { cost, breakCost } = main.spend;
  return (
    <Pane>
      <Toolbar>
        <Segmented label="Page" value={page} options={PAGES} onChange={setPage} />
        {page === 'prefix' && <ConversationPicker overview={main} agent={detail.agent} />}
        <Spacer />
        <span className="muted numeric" title="This session, at API list prices">
          {cost === null ? 'Cost unknown' : formatSpend(main.spend)}
          {breakCost ? `, ${formatDollars(breakCost)} of it for breaks` : ''}
        </span>
        <BreakStepper session={session} index={detail.index} />
      </Toolbar>
      {page === 'cost' ? (
        <CostPage session={session} />
      ) : page === 'requests' ? (
        <RequestsPage session={session} chosen={detail.id} onOpen={() => setPage('prefix')} />
      ) : (
        <Loaded query={conversation}>
          {(overview) => <PrefixPage session={session} overview={overview} detail={detail} />}
        </Loaded>
      )}
    </Pane>
  );
}

export function CacheView({ session }: SessionProps): ReactNode {
  const main = useApi('cache.overview', { session, agent: null });
  const request = usePlayhead() ?? main.data?.latest;
  const detail = useApi('cache.request', request ? { session, request } : null);
  return (
    <Loaded query={main} label="Simulating the cache">
      {(overview) =>
        overview.latest === null ? (
          <Empty icon={DatabaseZap} title="No requests">
            The model never answered in this session, so nothing was cached or billed.
          </Empty>
        ) : (
          <Loaded query={detail}>{(chosen) => <Pages session={session} main={overview} detail={chosen} />}</Loaded>
        )
      }
    </Loaded>
  );
}
