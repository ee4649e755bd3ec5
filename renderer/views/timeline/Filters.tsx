import { ChevronsDownUp, ChevronsUpDown, File } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useParam } from '#renderer/state/navigation.ts';
import { Badge, Button, FilterInput, IconButton, KindFilter, Spacer, Spinner, Toolbar } from '#renderer/ui/index.ts';
import { plural } from '#shared/format.ts';
import { isFiltered } from '#shared/timeline/layout.ts';
import type { RowPage, Shape } from '#shared/timeline/types.ts';
import { clearFilters, foldAll } from './shape.ts';

interface FiltersProps extends SessionProps {
  shape: Shape;
  page: RowPage | undefined;
  busy: boolean;
  focusRows(): void;
}

export function Filters({ session, shape, page, busy, focusRows }: FiltersProps): ReactNode {
  const [kinds, setKinds] = useParam('timeline.kinds', '');
  const [file, setFile] = useParam('timeline.file', '');
  const [text, setText] = useParam('timeline.text', '');
  const textInput = useRef<HTMLInputElement>(null);
  const fileInput = useRef<HTMLInputElement>(null);
  const foldTitle = shape.folded ? 'Unfold all turns' : 'Fold all turns';
  const fold = (): void => foldAll(session, !shape.folded);
  useCommands([
    {
      id: 'timeline.text',
      title: 'Filter by text',
      group: 'Timeline',
      keys: '/',
      run: () => textInput.current?.focus(),
    },
    {
      id: 'timeline.file',
      title: 'Filter by file',
      group: 'Timeline',
      keys: 'f',
      run: () => fileInput.current?.focus(),
    },
    {
      id: 'timeline.errors',
      title: 'Show only errors and failed calls',
      group: 'Timeline',
      keys: 'Shift+E',
      run: () => setKinds(kinds === 'error' ? '' : 'error'),
    },
    { id: 'timeline.clear', title: 'Clear the filters', group: 'Timeline', keys: 'x', run: () => clearFilters() },
    { id: 'timeline.fold', title: foldTitle, group: 'Timeline', keys: 'z', run: fold },
  ]);
  const onKeyDown = ({ key, nativeEvent }: KeyboardEvent): void => {
    if ((key === 'Enter' || key === 'ArrowDown') && !nativeEvent.isComposing) focusRows();
  };
  const damaged = page?.counts.damaged;
  return (
    <Toolbar>
      <FilterInput ref={textInput} label="Filter by text" value={text} onChange={setText} onKeyDown={onKeyDown} />
      <FilterInput
        ref={fileInput}
        label="Filter by file"
        icon={File}
        value={file}
        onChange={setFile}
        onKeyDown={onKeyDown}
      />
      <KindFilter value={kinds} onChange={setKinds} counts={page?.counts ?? {}}>
        <span className="muted">Bookkeeping shows if chosen.</span>
      </KindFilter>
      <Spacer />
      {damaged && !isFiltered(shape) && (
        <button type="button" onClick={() => setKinds('damaged')}>
          <Badge tone="danger">{plural(damaged, 'damaged line')}</Badge>
        </button>
      )}
      <span role="status" className="muted numeric" aria-busy={busy}>
        {busy && shape.text ? <Spinner /> : page && isFiltered(shape) && plural(page.total, 'match', 'matches')}
      </span>
      {isFiltered(shape) ? (
        <Button variant="ghost" onClick={() => clearFilters()}>
          Clear
        </Button>
      ) : (
        <IconButton icon={shape.folded ? ChevronsUpDown : ChevronsDownUp} label={foldTitle} keys="z" onClick={fold} />
      )}
    </Toolbar>
  );
}
