import { ListChecks } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useParam } from '#renderer/state/navigation.ts';
import { Button, Empty, Loaded, Scroll } from '#renderer/ui/index.ts';
import type { MemoryOverview, RegressionQuery } from '#shared/memory/types.ts';
import styles from './memory.module.css';
import { openRegression } from './places.ts';
import { RegressionResults } from './RegressionResults.tsx';

/** As a `datetime-local` input wants it. */
const localTime = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function QueryForm({ query }: { query: RegressionQuery }): ReactNode {
  const shownTime = query.since === null ? '' : localTime(query.since);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const field = (name: string): string => String(fields.get(name)).trim();
    // The input shows minutes only, so an untouched one keeps the exact time.
    const since = field('since') === shownTime ? query.since : Date.parse(field('since')) || null;
    openRegression({ oldText: field('old').split(/\s*\n\s*/), expected: field('expected'), since });
  }

  return (
    <form className={styles.query} onSubmit={submit}>
      <label className={`${styles.field} ${styles.wide}`}>
        Old text that must be gone, one phrase a line
        <textarea
          name="old"
          className="mono"
          rows={2}
          required
          defaultValue={query.oldText.join('\n')}
          placeholder="build with npm"
        />
      </label>
      <label className={styles.field}>
        Expected command
        <input name="expected" className="mono" required defaultValue={query.expected} placeholder="pnpm run build" />
      </label>
      <label className={styles.field}>
        Since
        <input name="since" type="datetime-local" defaultValue={shownTime} />
      </label>
      <Button type="submit">Check</Button>
    </form>
  );
}

function useQuery({ retirements, problems }: MemoryOverview): RegressionQuery {
  const [old] = useParam('memory.old', '');
  const [expected] = useParam('memory.expected', '');
  const [since] = useParam('memory.since', '');
  if (old) return { oldText: old.split('\n'), expected, since: Number(since) || null };
  return (
    retirements[0]?.query ??
    problems.find(({ query }) => query?.expected)?.query ?? { oldText: [], expected: '', since: null }
  );
}

export function RegressionPanel({ session, overview }: SessionProps & { overview: MemoryOverview }): ReactNode {
  const query = useQuery(overview);
  const complete = query.oldText.length > 0 && query.expected !== '';
  const table = useApi('memory.regress', complete ? { session, ...query, since: query.since ?? undefined } : null);
  return (
    <Scroll label="Regression">
      <QueryForm key={JSON.stringify(query)} query={query} />
      {complete ? (
        <Loaded query={table} label="Reading the sessions">
          {(data) => <RegressionResults session={session} table={data} />}
        </Loaded>
      ) : (
        <Empty icon={ListChecks} title="Prove that a note is gone">
          Give the old text and the command that should run. A session passes only if the old text is absent from its
          recorded input and that command ran.
        </Empty>
      )}
    </Scroll>
  );
}
