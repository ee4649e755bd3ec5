// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot be virtualised
// biome-ignore-all lint/a11y/useFocusableInteractive: a header that sorts holds a button
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo, useState } from 'react';
import styles from './lists.module.css';
import { ItemRows, type ItemsProps } from './VirtualList.tsx';
import { Cell, ROW_HEIGHT } from './VirtualRows.tsx';

export interface Column<Item> {
  title: string;
  /** A grid track such as `80px` or `2fr`; `1fr` if absent. */
  width?: string;
  numeric?: boolean;
  cell(item: Item): ReactNode;
  /** Lets the user sort by it. */
  sortBy?(item: Item): number | string;
}

interface TableProps<Item> extends ItemsProps<Item> {
  columns: readonly Column<Item>[];
  /** Inside a `Scroll`: as tall as its rows, up to this many. Otherwise it fills a `Pane`. */
  maxRows?: number;
}

type Order = { title: string; direction: 'ascending' | 'descending' } | null;

/** Figures start largest first and names from A; a third click restores the given order. */
function nextOrder(order: Order, title: string, numeric = false): Order {
  const [first, second] = numeric ? (['descending', 'ascending'] as const) : (['ascending', 'descending'] as const);
  if (order?.title !== title) return { title, direction: first };
  return order.direction === first ? { title, direction: second } : null;
}

export function Table<Item>({ columns, items, maxRows, ...rest }: TableProps<Item>): ReactNode {
  const [order, setOrder] = useState<Order>(null);
  const sortBy = columns.find(({ title }) => title === order?.title)?.sortBy;
  const sorted = useMemo(() => {
    if (!sortBy) return items;
    const sign = order?.direction === 'ascending' ? 1 : -1;
    return items.toSorted((a, b) => sign * (Number(sortBy(a) > sortBy(b)) - Number(sortBy(a) < sortBy(b))));
  }, [items, sortBy, order]);
  const style = {
    '--columns': columns.map(({ width = '1fr' }) => (width.endsWith('fr') ? `minmax(0, ${width})` : width)).join(' '),
    ...(maxRows && { flex: 'none', height: (Math.min(items.length, maxRows) + 1) * ROW_HEIGHT }),
  } as CSSProperties;
  const Arrow = order?.direction === 'ascending' ? ArrowUp : ArrowDown;
  const header = columns.map(({ title, numeric, sortBy: sortable }) => (
    <div
      key={title}
      role="columnheader"
      data-numeric={numeric}
      aria-sort={order?.title === title ? order.direction : undefined}
    >
      {sortable ? (
        <button type="button" onClick={() => setOrder(nextOrder(order, title, numeric))}>
          {title}
          {order?.title === title && <Arrow size={12} />}
        </button>
      ) : (
        title
      )}
    </div>
  ));
  const cells = (item: Item): ReactNode =>
    columns.map(({ title, numeric, cell }) => (
      <Cell key={title} data-numeric={numeric}>
        {cell(item)}
      </Cell>
    ));
  return <ItemRows {...rest} items={sorted} style={style} header={header} rowClassName={styles.cells} cells={cells} />;
}
