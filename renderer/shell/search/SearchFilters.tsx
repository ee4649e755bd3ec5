import { Cpu, File } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { projectNames } from '#renderer/shell/projects.ts';
import { useApi } from '#renderer/state/api.ts';
import { useParam } from '#renderer/state/navigation.ts';
import type { Route } from '#renderer/state/route.ts';
import { FilterInput, KindFilter, parseKinds, Toolbar } from '#renderer/ui/index.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { Params } from '#shared/api.ts';
import styles from './search.module.css';

/** A date input's day at a local time of day. */
const moment = (day: string | undefined, time: string): number | undefined =>
  (day && Date.parse(`${day}T${time}`)) || undefined;

export function searchParams({
  q = '',
  project,
  model,
  file,
  kinds,
  since,
  until,
}: Route['params']): Params<'search.page'> {
  return {
    text: q,
    project,
    model,
    file,
    kinds: parseKinds(kinds),
    since: moment(since, '00:00'),
    until: moment(until, '23:59:59.999'),
  };
}

function Project({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const [value, setValue] = useParam('project', '');
  const projects = useMemo(() => [...projectNames(sessions)].sort(([, a], [, b]) => a.localeCompare(b)), [sessions]);
  return (
    <select aria-label="Project" value={value} onChange={(event) => setValue(event.target.value)}>
      <option value="">All projects</option>
      {projects.map(([project, name]) => (
        <option key={project} value={project}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** Any part of a name will do, so a model that only a subagent used can be typed. */
function Model({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const [value, setValue] = useParam('model', '');
  const models = [...new Set(sessions.flatMap(({ model }) => model ?? []))].sort();
  return (
    <>
      <FilterInput label="Model" icon={Cpu} list="models" value={value} onChange={setValue} />
      <datalist id="models">
        {models.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
    </>
  );
}

function Day({ name, label }: { name: string; label: string }): ReactNode {
  const [value, setValue] = useParam(name, '');
  return (
    <label>
      {label}
      <input type="date" value={value} onChange={(event) => setValue(event.target.value)} />
    </label>
  );
}

export function SearchFilters(): ReactNode {
  const sessions = useApi('sessions.list', {}).data ?? [];
  const [kinds, setKinds] = useParam('kinds', '');
  const [file, setFile] = useParam('file', '');
  return (
    <Toolbar className={styles.filters}>
      <KindFilter value={kinds} onChange={setKinds} />
      <Project sessions={sessions} />
      <Model sessions={sessions} />
      <Day name="since" label="From" />
      <Day name="until" label="to" />
      <FilterInput label="File" icon={File} value={file} onChange={setFile} />
    </Toolbar>
  );
}
