import { type ReactNode, useMemo } from 'react';
import { Cell, type RowsProps, VirtualRows } from './VirtualRows.tsx';

export interface ItemsProps<Item> extends RowsProps {
  items: readonly Item[];
  itemKey(item: Item): string;
  /** The key of the selected item, which is kept in sight. */
  selected?: string | null;
  /** On a click or an arrow key. */
  onSelect?(item: Item, by: 'key' | 'pointer'): void;
  /** On Enter or a double click. */
  onOpen?(item: Item): void;
}

type ItemRowsProps<Item> = ItemsProps<Item> & {
  header?: ReactNode;
  rowClassName?: string;
  cells(item: Item, index: number): ReactNode;
};

export function ItemRows<Item>({
  items,
  itemKey,
  selected,
  onSelect,
  onOpen,
  cells,
  ...rest
}: ItemRowsProps<Item>): ReactNode {
  const index = useMemo(
    () => (selected ? items.findIndex((item) => itemKey(item) === selected) : -1),
    [items, selected],
  );
  const item = (at: number): Item => items[at] as Item;
  return (
    <VirtualRows
      {...rest}
      count={items.length}
      selected={index}
      revealKey={selected}
      cells={(at) => cells(item(at), at)}
      onSelect={onSelect && ((at, by) => onSelect(item(at), by))}
      onOpen={onOpen && ((at) => onOpen(item(at)))}
    />
  );
}

/** Fills a `Pane`. Rows may differ in height. */
export function VirtualList<Item>({
  children,
  ...rest
}: ItemsProps<Item> & { children(item: Item, index: number): ReactNode }): ReactNode {
  return <ItemRows {...rest} cells={(item, index) => <Cell>{children(item, index)}</Cell>} />;
}
