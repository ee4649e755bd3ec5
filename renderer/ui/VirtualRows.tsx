// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot be virtualised
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus and names its active row
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for its rows
import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useId,
  useImperativeHandle,
  useRef,
} from 'react';
import styles from './lists.module.css';
import { type Alignment, useAnchor } from './useAnchor.ts';

export const ROW_HEIGHT = 26;

export interface RowsHandle {
  focus(): void;
  scrollTo(index: number, align?: Alignment): void;
}

export interface RowsProps {
  label: string;
  /** A first guess: rows are measured. */
  rowHeight?: number;
  className?: string;
  style?: CSSProperties;
  ref?: Ref<RowsHandle>;
  /** Sees keys first; `preventDefault` keeps one from the list. */
  onKeyDown?(event: KeyboardEvent): void;
  /** The first and last rows in sight. */
  onRange?(first: number, last: number): void;
}

interface VirtualRowsProps extends RowsProps {
  count: number;
  /** -1 for none. */
  selected: number;
  /** The selected row is scrolled into sight when this changes, and not when it merely shifts. */
  revealKey: string | null | undefined;
  /** A row of `ROW_HEIGHT` that stays on top. */
  header?: ReactNode;
  rowClassName?: string;
  /** The row's `Cell`s. */
  cells(index: number): ReactNode;
  onSelect?(index: number, by: 'key' | 'pointer'): void;
  onOpen?(index: number): void;
}

export function Cell(props: { children: ReactNode; className?: string; 'data-numeric'?: boolean }): ReactNode {
  return <div role="gridcell" {...props} />;
}

function stepTo(key: string, from: number, page: number, count: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    j: 1,
    ArrowUp: -1,
    k: -1,
    PageDown: page,
    PageUp: -page,
    Home: -count,
    End: count,
  };
  const step = steps[key];
  return step === undefined ? undefined : Math.max(0, Math.min(count - 1, from + step));
}

/** The one virtualised, keyboard-driven list, under `VirtualList`, `Table` and the timeline. */
export function VirtualRows(props: VirtualRowsProps): ReactNode {
  const { count, selected, revealKey, header, rowHeight = ROW_HEIGHT, onSelect, onOpen, onRange } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  const headerHeight = header ? ROW_HEIGHT : 0;
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    scrollMargin: headerHeight,
    scrollPaddingStart: headerHeight,
    useFlushSync: false,
  });
  const anchor = useAnchor(virtualizer);
  const clicked = useRef(-1);
  const rows = virtualizer.getVirtualItems();
  const [first, last] = [rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0];

  useImperativeHandle(props.ref, () => ({
    focus: () => scroller.current?.focus({ focusVisible: selected >= 0 }),
    scrollTo: (index, align = 'auto') => anchor(index, align),
  }));
  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  useEffect(() => onRange?.(startIndex, endIndex), [onRange, startIndex, endIndex]);
  const revealed = useRef<typeof revealKey>(null);
  useEffect(() => {
    if (!revealKey) revealed.current = null;
    if (selected < 0 || revealed.current === revealKey) return;
    revealed.current = revealKey;
    const near = selected >= startIndex - 2 && selected <= endIndex + 2;
    // A row under the pointer does not move, however little of it shows.
    anchor(selected, near ? (clicked.current === selected ? 'stay' : 'auto') : 'center');
  }, [virtualizer, selected, revealKey]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    clicked.current = -1;
    props.onKeyDown?.(event);
    if (event.defaultPrevented || count === 0) return;
    const target = stepTo(
      event.key,
      selected < 0 ? startIndex - 1 : selected,
      Math.max(1, endIndex - startIndex - 1),
      count,
    );
    if (target !== undefined && onSelect) onSelect(target, 'key');
    else if (event.key === 'Enter' && selected >= 0 && onOpen) onOpen(selected);
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={scroller}
      role="grid"
      tabIndex={0}
      aria-label={props.label}
      aria-rowcount={count + (header ? 1 : 0)}
      aria-activedescendant={selected >= first && selected <= last && rows.length > 0 ? `${id}-${selected}` : undefined}
      className={clsx(styles.list, props.className)}
      style={props.style}
      onKeyDown={onKeyDown}
    >
      {header && (
        <div role="row" aria-rowindex={1} className={clsx(props.rowClassName, styles.header)}>
          {header}
        </div>
      )}
      <div role="rowgroup" className={styles.rows} style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start }) => (
          <div
            key={index}
            ref={virtualizer.measureElement}
            role="row"
            id={`${id}-${index}`}
            data-index={index}
            aria-rowindex={index + (header ? 2 : 1)}
            aria-selected={onSelect && index === selected}
            className={clsx(styles.row, props.rowClassName)}
            style={{ transform: `translateY(${start - headerHeight}px)` }}
            onClick={() => {
              clicked.current = index;
              onSelect?.(index, 'pointer');
            }}
            onDoubleClick={() => onOpen?.(index)}
          >
            {props.cells(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
