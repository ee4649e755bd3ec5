import { File } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { projectNames } from '#renderer/shell/sidebar/session-rows.ts';
import { useApi } from '#renderer/state/api.ts';
import { useParam } from '#renderer/state/navigation.ts';
import type { Route } from '#renderer/state/route.ts';
import { FilterInput, KindFilter, parseKinds, Toolbar } from '#renderer/ui/index.ts';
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

function Choice({
  name,
  any,
  options,
}: {
  name: string;
  any: string;
  options: [value: string, label: string][];
}): ReactNode {
  const [value, setValue] = useParam(name, '');
  return (
    <select aria-label={`Filter by ${name}`} value={value} onChange={(event) => setValue(event.target.value)}>
      <option value="">{any}</option>
      {options
        .toSorted(([, a], [, b]) => a.localeCompare(b))
        .map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
    </select>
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
  const sessions = useApi('sessions.list', {}).data;
  const projects = useMemo(() => [...projectNames(sessions ?? [])], [sessions]);
  const models = [...new Set(sessions?.flatMap(({ model }) => model ?? []))];
  const [kinds, setKinds] = useParam('kinds', '');
  const [file, setFile] = useParam('file', '');
  return (
    <Toolbar className={styles.filters}>
      <KindFilter value={kinds} onChange={setKinds} />
      <Choice name="project" any="All projects" options={projects} />
      <Choice name="model" any="All models" options={models.map((model) => [model, model])} />
      <Day name="since" label="From" />
      <Day name="until" label="to" />
      <FilterInput label="File" icon={File} value={file} onChange={setFile} />
    </Toolbar>
  );
}
