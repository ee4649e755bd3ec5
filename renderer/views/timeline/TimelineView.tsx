import { MessageSquareDashed, SearchX } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { call } from '#renderer/platform/index.ts';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useFirstPaint } from '#renderer/state/first-paint.ts';
import { useRoute } from '#renderer/state/navigation.ts';
import { showInspector } from '#renderer/state/preferences.ts';
import { Button, Empty, Loaded, Pane, type RowsHandle } from '#renderer/ui/index.ts';
import { Cell, VirtualRows } from '#renderer/ui/VirtualRows.tsx';
import type { Finding } from '#shared/findings/finding.ts';
import { isFiltered } from '#shared/timeline/layout.ts';
import type { Shape } from '#shared/timeline/types.ts';
import { Filters } from './Filters.tsx';
import { clearFilters, isOpen, toggleRow, useShape } from './shape.ts';
import { TimelineRow } from './TimelineRow.tsx';
import styles from './timeline.module.css';
import { rowAt, useCursor } from './useCursor.ts';
import { layoutKey, type Shown, useScrolling } from './useScrolling.ts';

/** Rows are fetched as a window that moves in strides, with a stride to spare on either side of those in sight. */
const STRIDE = 60;
const WINDOW = 4 * STRIDE;

function NoRows({ shape }: { shape: Shape }): ReactNode {
  return isFiltered(shape) ? (
    <Empty
      icon={SearchX}
      title="No event passes the filters"
      actions={<Button onClick={() => clearFilters()}>Clear the filters</Button>}
    />
  ) : (
    <Empty
      icon={MessageSquareDashed}
      title="This session has no conversation"
      actions={<Button onClick={() => clearFilters('bookkeeping')}>Show its other records</Button>}
    />
  );
}

/** The worst finding whose main evidence each event is. */
function useFindingsByEvent(session: string): Map<string | undefined, Finding> {
  const findings = useApi('findings.list', useFirstPaint(session) ? { session } : null).data;
  return useMemo(() => new Map(findings?.toReversed().map((finding) => [finding.events[0], finding])), [findings]);
}

export function TimelineView({ session }: SessionProps): ReactNode {
  const shape = useShape(session);
  const [offset, setOffset] = useState(0);
  const query = useApi('timeline.rows', { session, shape, offset, limit: WINDOW });
  const page = query.data;
  const total = page?.total ?? 0;
  const list = useRef<RowsHandle>(null);
  const shown = useRef<Shown>({ shape, total });
  if (query.isSuccess && !query.isPlaceholderData) shown.current = { shape, total };
  const cursor = useCursor(session, shape, page);
  const { sight, onRange: noteSight } = useScrolling(session, list, shown.current, cursor.index);
  const findings = useFindingsByEvent(session);
  const mark = useRoute(({ params }) => params.mark) ?? shape.text;

  const onRange = useCallback(
    (first: number, last: number) => {
      noteSight(first, last);
      setOffset(Math.max(0, Math.floor(first / STRIDE) - 1) * STRIDE);
    },
    [noteSight],
  );

  useEffect(() => {
    // Opening a session or coming from another view is enough to move by keyboard.
    if (total > 0 && document.activeElement?.matches('body, [data-view]')) list.current?.focus();
  }, [total > 0]);

  const stepTurn = async (direction: 1 | -1): Promise<void> => {
    const from = cursor.index < 0 ? sight.current.first - direction : cursor.index;
    const index = await call('timeline.turn', { session, shape, from, direction });
    if (index !== null) cursor.moveTo(index);
    list.current?.focus();
  };
  useCommands([
    { id: 'timeline.next', title: 'Next turn', group: 'Timeline', keys: 'n', run: () => stepTurn(1) },
    { id: 'timeline.previous', title: 'Previous turn', group: 'Timeline', keys: 'p', run: () => stepTurn(-1) },
  ]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rowAt(page, cursor.index);
    const open = row && isOpen(row);
    if (!row) return;
    if (event.key === 'Enter' && open === undefined) showInspector();
    else if (event.key === 'ArrowLeft' && !open && !isFiltered(shape)) void stepTurn(-1);
    else if (open !== undefined && ['Enter', ' ', open ? 'ArrowLeft' : 'ArrowRight'].includes(event.key))
      toggleRow(session, row);
    else return;
    event.preventDefault();
  };

  const cells = (index: number): ReactNode => {
    const row = rowAt(page, index);
    const finding =
      row?.type === 'event' ? (findings.get(row.id) ?? findings.get(row.event.result ?? row.id)) : undefined;
    return (
      <Cell>
        {row ? (
          <TimelineRow
            session={session}
            row={row}
            mark={index === cursor.index ? mark : shape.text}
            finding={finding}
          />
        ) : (
          <div className={styles.placeholder} aria-busy />
        )}
      </Cell>
    );
  };

  return (
    <Pane>
      <Filters
        session={session}
        shape={shape}
        page={page}
        busy={query.isPlaceholderData}
        focusRows={() => list.current?.focus()}
      />
      <Loaded query={query} label="Opening the session">
        {() =>
          total === 0 ? (
            <NoRows shape={shape} />
          ) : (
            <VirtualRows
              ref={list}
              label="Timeline"
              count={total}
              selected={cursor.index}
              revealKey={cursor.identity + layoutKey(shown.current.shape)}
              onOpen={showInspector}
              rowHeight={40}
              cells={cells}
              onSelect={cursor.moveTo}
              onKeyDown={onKeyDown}
              onRange={onRange}
            />
          )
        }
      </Loaded>
    </Pane>
  );
}
