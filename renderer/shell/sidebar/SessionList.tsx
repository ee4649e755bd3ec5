import { ChevronDown, ChevronRight, ListFilter, TriangleAlert } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { DemoBadge, SessionBadges } from '#renderer/shell/SessionBadges.tsx';
import { useApi } from '#renderer/state/api.ts';
import { go, useRoute } from '#renderer/state/navigation.ts';
import { usePreferences } from '#renderer/state/preferences.ts';
import { FilterInput, Loaded, Spacer, VirtualList } from '#renderer/ui/index.ts';
import { formatAgo, formatCount, plural } from '#shared/format.ts';
import styles from './Sidebar.module.css';
import { type SessionRow, sessionRows } from './session-rows.ts';

function Row({ row }: { row: SessionRow }): ReactNode {
  if (row.type === 'more') return <div className={`${styles.session} muted`}>Show {formatCount(row.count)} older</div>;
  if (row.type === 'project') {
    const Chevron = row.folded ? ChevronRight : ChevronDown;
    return (
      <div className={styles.project} title={row.project}>
        <Chevron size={13} role="img" aria-label={row.folded ? 'Folded project' : 'Project'} />
        <span className="truncate">{row.name}</span>
        {row.demo && <DemoBadge />}
        <Spacer />
        <span className="numeric">{formatCount(row.count)}</span>
      </div>
    );
  }
  const { title, ended, branch, warnings } = row.session;
  return (
    <div className={styles.session} title={title}>
      <div className="truncate">{title}</div>
      <div className={styles.meta}>
        <span className="truncate">{[ended !== null && formatAgo(ended), branch].filter(Boolean).join(' · ')}</span>
        <Spacer />
        <SessionBadges session={{ ...row.session, demo: false }} />
        {!!warnings && (
          <span className={styles.warnings} role="img" aria-label={plural(warnings, 'warning')}>
            <TriangleAlert size={11} />
            {formatCount(warnings)}
          </span>
        )}
      </div>
    </div>
  );
}

function setFolded(project: string, fold: boolean): void {
  usePreferences.setState(({ foldedProjects }) => ({
    foldedProjects: [...foldedProjects.filter((other) => other !== project), ...(fold ? [project] : [])],
  }));
}

/** Arrow keys move a cursor and Enter opens, so that passing over a huge session does not load it. */
export function SessionList(): ReactNode {
  const query = useApi('sessions.list', {});
  const open = useRoute((route) => route.session);
  const folded = usePreferences((preferences) => preferences.foldedProjects);
  const [filter, setFilter] = useState('');
  const [whole, setWhole] = useState<string[]>([]);
  const [cursor, setCursor] = useState<{ key: string; open: string | null } | null>(null);
  const rows = useMemo(
    () => sessionRows(query.data ?? [], { filter, folded, whole, open }),
    [query.data, filter, folded, whole, open],
  );
  const selected = cursor?.open === open ? cursor.key : open;

  const activate = (row: SessionRow): void => {
    if (row.type === 'session') go({ session: row.key });
    else if (row.type === 'project') setFolded(row.project, !row.folded);
    else setWhole([...whole, row.project]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rows.find(({ key }) => key === selected);
    if (!row) return;
    if (event.key === 'Enter') activate(row);
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    setFolded(row.project, event.key === 'ArrowLeft');
    setCursor({ key: `project:${row.project}`, open });
  };
  const onSelect = (row: SessionRow, by: 'key' | 'pointer'): void => {
    setCursor(by === 'key' ? { key: row.key, open } : null);
    if (by === 'pointer') activate(row);
  };

  return (
    <>
      <FilterInput
        label="Filter sessions"
        icon={ListFilter}
        className={styles.filter}
        value={filter}
        onChange={setFilter}
      />
      <Loaded query={query}>
        {() =>
          rows.length === 0 ? (
            <>
              <p className={`${styles.session} muted`}>{filter ? 'No session matches.' : 'No sessions yet.'}</p>
              <Spacer />
            </>
          ) : (
            <VirtualList
              label="Sessions"
              items={rows}
              itemKey={({ key }) => key}
              selected={selected}
              rowHeight={42}
              onSelect={onSelect}
              onKeyDown={onKeyDown}
            >
              {(row) => <Row row={row} />}
            </VirtualList>
          )
        }
      </Loaded>
    </>
  );
}
