import { FileSearch, SearchX, TextSearch } from 'lucide-react';
import { type ReactNode, type Ref, useCallback, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { go, useParam } from '#renderer/state/navigation.ts';
import {
  Empty,
  ErrorState,
  Loaded,
  Loading,
  Marked,
  type RowsHandle,
  Spacer,
  Spinner,
  VirtualList,
} from '#renderer/ui/index.ts';
import type { Params, Result } from '#shared/api.ts';
import { formatDateTime, plural } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { Hit, hitKey, openHit } from './Hit.tsx';
import styles from './search.module.css';
import { useSearch } from './useSearch.ts';

/** How many hits are fetched beyond the last one in sight. */
const AHEAD = 200;

export function TextResults({ params, list }: { params: Params<'search.page'>; list: Ref<RowsHandle> }): ReactNode {
  const [wanted, setWanted] = useState(AHEAD);
  const [cursor, setCursor] = useParam('hit', '');
  const { hits, searching, more, indexing, error } = useSearch({ ...params, limit: 50 }, wanted);
  const onRange = useCallback((_: number, last: number) => setWanted((now) => Math.max(now, last + AHEAD)), []);
  if (params.text === '') {
    return (
      <Empty icon={TextSearch} title="Search every session">
        Prompts, replies, thinking, tool calls and their output, subagents, reminders, summaries, instructions and
        memory. Any part of a word will do, in any case, and no character is special.
      </Empty>
    );
  }
  if (error) return <ErrorState error={error} />;
  if (hits.length === 0 && searching) return <Loading label="Searching" />;
  const unfinished = indexing && 'Sessions are still being indexed, and the search will run again when they are.';
  if (hits.length === 0) {
    return (
      <Empty icon={SearchX} title="No matches">
        {unfinished || `Nothing that passes the filters contains “${params.text}”.`}
      </Empty>
    );
  }
  return (
    <>
      <VirtualList
        ref={list}
        label="Matches"
        items={hits}
        itemKey={hitKey}
        rowHeight={49}
        selected={cursor}
        onRange={onRange}
        onOpen={openHit}
        onSelect={(hit, by) => {
          setCursor(hitKey(hit));
          if (by === 'pointer') openHit(hit);
        }}
      >
        {(hit) => <Hit hit={hit} />}
      </VirtualList>
      <div role="status" className={styles.foot}>
        {searching && <Spinner />}
        {plural(hits.length, 'match', 'matches')}
        {more ? ' so far, newest first. Scroll for more.' : ', newest first.'} {unfinished}
      </div>
    </>
  );
}

export function TouchingResults({ file, list }: { file: string; list: Ref<RowsHandle> }): ReactNode {
  const query = useApi('search.touching', file ? { file } : null);
  const [cursor, setCursor] = useParam('hit', '');
  const open = ({ session }: Result<'search.touching'>[number]): void =>
    go({ session: session.id, params: { 'timeline.file': file } });
  if (!file) {
    return (
      <Empty icon={FileSearch} title="Find the sessions that touched a file">
        Type any part of its path.
      </Empty>
    );
  }
  return (
    <Loaded query={query} label="Searching">
      {(found) =>
        found.length === 0 ? (
          <Empty icon={SearchX} title="No session read or changed such a file" />
        ) : (
          <>
            <VirtualList
              ref={list}
              label="Sessions that touched the file"
              items={found}
              itemKey={({ session }) => session.id}
              rowHeight={49}
              selected={cursor}
              onOpen={open}
              onSelect={(item, by) => {
                setCursor(item.session.id);
                if (by === 'pointer') open(item);
              }}
            >
              {({ session, paths }) => (
                <div className={styles.hit}>
                  <div className={styles.place}>
                    <strong className="truncate">{session.title}</strong>
                    <span className="numeric">{baseName(session.project)}</span>
                    <Spacer />
                    <span className="numeric">{formatDateTime(session.ended)}</span>
                  </div>
                  <div className="truncate mono" title={paths.join('\n')}>
                    <Marked text={paths.join(', ')} mark={file} />
                  </div>
                </div>
              )}
            </VirtualList>
            <div role="status" className={styles.foot}>
              {plural(found.length, 'session')}, newest first.
            </div>
          </>
        )
      }
    </Loaded>
  );
}
