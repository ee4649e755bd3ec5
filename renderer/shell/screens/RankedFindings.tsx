import { CircleCheck, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { DEMO, projectNames } from '#renderer/shell/projects.ts';
import { useApi } from '#renderer/state/api.ts';
import { useParam } from '#renderer/state/navigation.ts';
import { Button, Empty, FINDING_LABELS, Inline, Loaded, Segmented, Spacer } from '#renderer/ui/index.ts';
import type { ListedFinding } from '#shared/api/findings.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { formatCount, plural } from '#shared/format.ts';
import { FindingCards } from './FindingCards.tsx';
import styles from './screens.module.css';

const SHELVES = [
  { value: 'warning', label: 'Warnings', empty: 'No warnings' },
  { value: 'note', label: 'Notes', empty: 'No notes' },
  { value: 'dismissed', label: 'Dismissed', empty: 'Nothing has been dismissed' },
] as const;

type Shelf = (typeof SHELVES)[number]['value'];

const shelfOf = ({ dismissed, severity }: ListedFinding): Shelf => (dismissed ? 'dismissed' : severity);

function ProjectOptions({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const names = [...projectNames(sessions.filter(({ demo }) => !demo))].sort(([, a], [, b]) => a.localeCompare(b));
  return (
    <>
      <option value="">All projects</option>
      {sessions.some(({ demo }) => demo) && <option value={DEMO}>The demo</option>}
      {names.map(([project, name]) => (
        <option key={project} value={project}>
          {name}
        </option>
      ))}
    </>
  );
}

export function RankedFindings({ sessions: all }: { sessions: SessionSummary[] }): ReactNode {
  const [project, setProject] = useParam('project', '');
  // An address can outlive its project.
  const sessions = Map.groupBy(all, (session) => (session.demo ? DEMO : session.project)).get(project) ?? all;
  const ids = new Set(sessions.map(({ id }) => id));
  const query = useApi('findings.list', { dismissed: true });
  const waiting = sessions.filter(({ warnings }) => warnings === null).length;
  const [shelf, setShelf] = useParam<Shelf>('shelf', 'warning');
  const [kind, setKind] = useParam('kind', '');
  const shelves = Map.groupBy(query.data?.filter(({ session }) => ids.has(session)) ?? [], shelfOf);
  const onShelf = shelves.get(shelf) ?? [];
  const kinds = Map.groupBy(onShelf, (finding) => finding.kind);
  const chosen = [...kinds].find(([name]) => name === kind)?.[1];
  const warned = new Set(shelves.get('warning')?.map(({ session }) => session)).size;
  const options = SHELVES.map(({ value, label }) => ({
    value,
    // None so far is not yet none.
    label:
      shelves.has(value) || (query.data && waiting === 0)
        ? `${label} ${formatCount(shelves.get(value)?.length ?? 0)}`
        : label,
  }));
  const nothing =
    waiting > 0 ? (
      <Empty icon={Hourglass} title="Nothing so far">
        Findings appear as sessions are analysed. Any session can be opened meanwhile.
      </Empty>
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
          <h2>{shelf === 'note' ? 'Worth knowing' : 'What went wrong'}</h2>
          <p>
            {warned > 0 ? `Warnings in ${formatCount(warned)} of ` : 'Across '}
            {plural(sessions.length, 'session')}, worst first.{' '}
            {waiting > 0 ? `${formatCount(waiting)} still to be analysed.` : 'Each opens on its evidence.'}
          </p>
        </div>
        <Spacer />
        <Segmented label="Findings to show" value={shelf} options={options} onChange={setShelf} />
      </Inline>
      <Inline role="group" aria-label="Filters">
        <select
          aria-label="Project"
          className={styles.project}
          value={project}
          onChange={(event) => setProject(event.target.value)}
        >
          <ProjectOptions sessions={all} />
        </select>
        {kinds.size > 1 &&
          [...kinds].map(([name, members]) => (
            <Button key={name} aria-pressed={name === kind} onClick={() => setKind(name === kind ? '' : name)}>
              {FINDING_LABELS[name]} <span className="numeric">{formatCount(members.length)}</span>
            </Button>
          ))}
      </Inline>
      <Loaded query={query} label="Ranking findings">
        {() =>
          onShelf.length === 0 ? (
            nothing
          ) : (
            <FindingCards findings={chosen ?? onShelf} all={chosen !== undefined} sessions={sessions} />
          )
        }
      </Loaded>
    </section>
  );
}
