import { CircleCheck, Hourglass } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { DemoBadge } from '#renderer/shell/SessionBadges.tsx';
import { useApi } from '#renderer/state/api.ts';
import { useParam } from '#renderer/state/navigation.ts';
import {
  Button,
  Empty,
  FINDING_LABELS,
  FindingCard,
  Inline,
  LinkButton,
  Loaded,
  Segmented,
  Spacer,
} from '#renderer/ui/index.ts';
import type { ListedFinding } from '#shared/api/findings.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { formatAgo, formatCount, plural } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import styles from './screens.module.css';

const SHELVES = [
  { value: 'warning', label: 'Warnings', empty: 'No warnings' },
  { value: 'note', label: 'Notes', empty: 'No notes' },
  { value: 'dismissed', label: 'Dismissed', empty: 'Nothing has been dismissed' },
] as const;

type Shelf = (typeof SHELVES)[number]['value'];

const PORTION = 30;

const shelfOf = ({ dismissed, severity }: ListedFinding): Shelf => (dismissed ? 'dismissed' : severity);

/** So that one recurring fault does not fill the screen, a long list shows this many findings with the same remedy. */
const ALIKE = 2;
const LONG_LIST = 10;

const remedyOf = ({ kind, advice }: ListedFinding): string => `${kind} ${advice}`;

function Cards({
  findings,
  sessions,
  all,
}: {
  findings: ListedFinding[];
  sessions: SessionSummary[];
  all: boolean;
}): ReactNode {
  const [limit, setLimit] = useState(PORTION);
  const [opened, setOpened] = useState<string[]>([]);
  const byId = useMemo(() => new Map(sessions.map((session) => [session.id, session])), [sessions]);
  const groups = [...Map.groupBy(findings, remedyOf)].filter(
    ([remedy]) => !all && findings.length > LONG_LIST && !opened.includes(remedy),
  );
  const hidden = new Set(groups.flatMap(([, alike]) => alike.slice(ALIKE)));
  const behind = new Map(groups.map(([, alike]) => [alike[ALIKE - 1], alike.length - ALIKE]));
  const shown = findings.filter((finding) => !hidden.has(finding));
  return (
    <>
      {shown.slice(0, limit).map((finding) => {
        const session = byId.get(finding.session);
        const alike = behind.get(finding) ?? 0;
        return (
          <FindingCard key={finding.id} finding={finding} brief>
            {session?.demo && <DemoBadge />}
            <span className={`${styles.origin} truncate`}>
              {session && `${baseName(session.project)} · ${session.title}`}
            </span>
            {alike > 0 && (
              <LinkButton onClick={() => setOpened([...opened, remedyOf(finding)])}>
                Show {formatCount(alike)} more like this
              </LinkButton>
            )}
            {finding.time !== null && <span>{formatAgo(finding.time)}</span>}
          </FindingCard>
        );
      })}
      {shown.length > limit && (
        <Button onClick={() => setLimit(limit * 2)}>Show more ({formatCount(shown.length - limit)} left)</Button>
      )}
    </>
  );
}

export function RankedFindings({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const query = useApi('findings.list', { dismissed: true });
  const waiting = sessions.filter(({ warnings }) => warnings === null).length;
  const [shelf, setShelf] = useParam<Shelf>('shelf', 'warning');
  const [kind, setKind] = useParam('kind', '');
  const shelves = Map.groupBy(query.data ?? [], shelfOf);
  const onShelf = shelves.get(shelf) ?? [];
  const kinds = Map.groupBy(onShelf, (finding) => finding.kind);
  const chosen = [...kinds].find(([name]) => name === kind)?.[1];
  const warned = new Set(shelves.get('warning')?.map(({ session }) => session)).size;
  const options = SHELVES.map(({ value, label }) => ({
    value,
    label: `${label} ${query.data ? formatCount(shelves.get(value)?.length ?? 0) : ''}`,
  }));
  const nothing =
    waiting > 0 ? (
      <Empty icon={Hourglass} title="Nothing so far" />
    ) : (
      <Empty icon={CircleCheck} title={SHELVES.find(({ value }) => value === shelf)?.empty ?? 'Nothing here'}>
        {shelf === 'warning' &&
          'No stale files, lost instructions, outdated memories or avoidable cache breaks were found.'}
      </Empty>
    );
  return (
    <section className={styles.stack}>
      <Inline>
        <div className={styles.lead}>
          <h2>What went wrong</h2>
          <p>
            {warned > 0 ? `Warnings in ${formatCount(warned)} of ` : 'Across '}
            {plural(sessions.length, 'session')}, worst first.{' '}
            {waiting > 0 ? `${formatCount(waiting)} still to be analysed.` : 'Each opens on its evidence.'}
          </p>
        </div>
        <Spacer />
        <Segmented label="Findings to show" value={shelf} options={options} onChange={setShelf} />
      </Inline>
      {kinds.size > 1 && (
        <Inline role="group" aria-label="Kinds of finding">
          {[...kinds].map(([name, members]) => (
            <Button key={name} aria-pressed={name === kind} onClick={() => setKind(name === kind ? '' : name)}>
              {FINDING_LABELS[name]} <span className="numeric">{formatCount(members.length)}</span>
            </Button>
          ))}
        </Inline>
      )}
      <Loaded query={query} label="Ranking findings">
        {() =>
          onShelf.length === 0 ? (
            nothing
          ) : (
            <Cards key={shelf + kind} findings={chosen ?? onShelf} all={chosen !== undefined} sessions={sessions} />
          )
        }
      </Loaded>
    </section>
  );
}
