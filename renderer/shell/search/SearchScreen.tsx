import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { Header } from '#renderer/shell/Header.tsx';
import { useParam, useRoute } from '#renderer/state/navigation.ts';
import { FilterInput, Pane, type RowsHandle, Segmented, Toolbar } from '#renderer/ui/index.ts';
import { TextResults, TouchingResults } from './Results.tsx';
import { SearchFilters, searchParams } from './SearchFilters.tsx';
import styles from './search.module.css';

const MODES = [
  { value: 'text', label: 'Text' },
  { value: 'file', label: 'Sessions that touched a file' },
] as const;

export function SearchScreen(): ReactNode {
  const params = searchParams(useRoute((route) => route.params));
  const [text, setText] = useParam('q', '');
  const [mode, setMode] = useParam<'text' | 'file'>('mode', 'text');
  const list = useRef<RowsHandle>(null);
  const onKeyDown = ({ key, nativeEvent }: KeyboardEvent): void => {
    if ((key === 'ArrowDown' || key === 'Enter') && !nativeEvent.isComposing) list.current?.focus();
  };
  return (
    <>
      <Header title="Search" />
      <Pane data-pane>
        <Toolbar>
          <FilterInput
            autoFocus
            label={mode === 'text' ? 'Text to find' : 'Part of a file’s path'}
            className={styles.query}
            value={text}
            onChange={setText}
            onKeyDown={onKeyDown}
          />
          <Segmented label="What to find" value={mode} options={MODES} onChange={setMode} />
        </Toolbar>
        {mode === 'text' && <SearchFilters />}
        {mode === 'text' ? (
          <TextResults key={JSON.stringify(params)} params={params} list={list} />
        ) : (
          <TouchingResults file={text} list={list} />
        )}
      </Pane>
    </>
  );
}
