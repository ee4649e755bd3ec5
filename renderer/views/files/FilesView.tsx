import { Files, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go, useParam, usePlayhead, useRoute } from '#renderer/state/navigation.ts';
import { useOpenedFinding } from '#renderer/state/session.ts';
import { Badge, Checkbox, Empty, FilterInput, Loaded, Pane, Spacer, Toolbar, VirtualList } from '#renderer/ui/index.ts';
import type { FileList, FileRow } from '#shared/files/results.ts';
import { plural } from '#shared/format.ts';
import { FileDetail } from './FileDetail.tsx';
import styles from './files.module.css';
import lifeline from './lifeline.module.css';
import { fileParams } from './places.ts';
import { Sparkline } from './Sparkline.tsx';

const ROW_HEIGHT = 26;

function FileName({ name }: { name: string }): ReactNode {
  const cut = name.lastIndexOf('/') + 1;
  return (
    <span className={styles.name} title={name}>
      <span className="truncate">{name.slice(cut)}</span>
      <span className="muted small truncate">{name.slice(0, Math.max(0, cut - 1))}</span>
    </span>
  );
}

function State({ file: { spans, versions } }: { file: FileRow }): ReactNode {
  if (spans.some(({ uses }) => uses.length > 0)) return <Badge tone="warning">used stale</Badge>;
  if (spans.length > 0) return <Badge>went stale</Badge>;
  return <span className="muted small numeric">{plural(versions.length, 'version')}</span>;
}

function Legend(): ReactNode {
  return (
    <span className={`${lifeline.legend} muted`}>
      <span title="The file changed at some point in this stretch">
        <span className={lifeline.maybe} /> Changed within
      </span>
      <span title="The model's copy was certainly old">
        <span className={lifeline.stale} /> Out of date
      </span>
    </span>
  );
}

/** A finding, or an event selected in another view, says which file to start on. */
function useStartingFile(session: string, files: FileRow[]): void {
  const finding = useOpenedFinding(session);
  useEffect(() => {
    if (finding?.kind !== 'stale-snapshot' || !finding.path) return;
    go({ params: fileParams({ path: finding.path, use: finding.events[0] }) }, { replace: true });
  }, [finding]);
  useEffect(() => {
    const { selection, params } = useRoute.getState();
    const file = params['files.path']
      ? undefined
      : files.find(({ versions }) => versions.some(({ event }) => event && event === selection?.id));
    if (file && !params.finding) go({ params: fileParams(file) }, { replace: true });
  }, [files]);
}

function Lifelines({ session, list: { files, requests } }: SessionProps & { list: FileList }): ReactNode {
  const [filter, setFilter] = useParam<string>('files.filter', '');
  const [only, setOnly] = useParam<string>('files.only', '');
  const [chosen] = useParam<string>('files.path', '');
  const input = useRef<HTMLInputElement>(null);
  const at = usePlayhead();
  const number = useApi('context.summary', at ? { session, at } : null).data?.number;
  const playhead = number === undefined ? null : number - 1;
  const shown = useMemo(
    () =>
      files.filter(
        ({ name, spans }) => name.toLowerCase().includes(filter.toLowerCase()) && (!only || spans.length > 0),
      ),
    [files, filter, only],
  );
  const path = (shown.find((file) => file.path === chosen) ?? shown[0])?.path;
  const detail = useApi('files.lifeline', path ? { session, path } : null);
  useStartingFile(session, files);
  useCommands([
    { id: 'files.filter', title: 'Filter the files', group: 'Files', keys: '/', run: () => input.current?.focus() },
  ]);

  const select = (file: FileRow): void =>
    go({ selection: { kind: 'file', id: file.path }, params: fileParams(file) }, { replace: true });
  return (
    <Pane>
      <Toolbar>
        <FilterInput ref={input} label={`Filter ${plural(files.length, 'file')}`} value={filter} onChange={setFilter} />
        <Checkbox checked={only !== ''} onChange={(checked) => setOnly(checked ? 'stale' : '')}>
          Stale only
        </Checkbox>
        <Spacer />
        <Legend />
      </Toolbar>
      {path === undefined ? (
        <Empty icon={SearchX} title={filter ? 'No file matches' : 'No copy went out of date'}>
          {filter ? 'The filter goes by path.' : 'Nothing in the log shows a file changing under the model.'}
        </Empty>
      ) : (
        <>
          <div className={styles.list} style={{ height: shown.length * ROW_HEIGHT + 1 }}>
            <VirtualList
              label="Files"
              items={shown}
              itemKey={(file) => file.path}
              selected={path}
              onSelect={select}
              onOpen={select}
            >
              {(file) => (
                <div className={styles.file}>
                  <FileName name={file.name} />
                  <Sparkline file={file} requests={requests} playhead={playhead} />
                  <State file={file} />
                </div>
              )}
            </VirtualList>
          </div>
          <Loaded query={detail}>
            {(data) => <FileDetail session={session} lifeline={data} playhead={playhead} />}
          </Loaded>
        </>
      )}
    </Pane>
  );
}

export function FilesView({ session }: SessionProps): ReactNode {
  return (
    <Loaded query={useApi('files.list', { session })} label="Following the files">
      {(list) =>
        list.files.length > 0 ? (
          <Lifelines session={session} list={list} />
        ) : (
          <Empty icon={Files} title="The model held no file in this session">
            A file gets a lifeline when it is read, mentioned, printed with cat, edited or written.
          </Empty>
        )
      }
    </Loaded>
  );
}
