import { type ReactNode, useState } from 'react';
import { openEvent, select, useSelected } from '#renderer/state/navigation.ts';
import { type Column, Table } from '#renderer/ui/index.ts';

interface EventTableProps<Item> {
  label: string;
  items: readonly Item[];
  columns: Column<Item>[];
  eventOf(item: Item): string | null;
  maxRows?: number;
}

/** Rows that each stand for an event: choosing one inspects it, and opening one goes to the timeline. */
export function EventTable<Item>({ eventOf, items, ...rest }: EventTableProps<Item>): ReactNode {
  const inspected = useSelected('event');
  // Several rows may share an event, and some have none, so the row is remembered here.
  const [row, setRow] = useState<Item | null>(null);
  const keyOf = (item: Item): string => String(items.indexOf(item));
  const isCurrent = row !== null && eventOf(row) === inspected;
  return (
    <Table
      {...rest}
      items={items}
      itemKey={keyOf}
      selected={isCurrent ? keyOf(row) : null}
      onSelect={(item) => {
        const id = eventOf(item);
        setRow(item);
        select(id === null ? null : { kind: 'event', id });
      }}
      onOpen={(item) => {
        const id = eventOf(item);
        if (id !== null) openEvent(id);
      }}
    />
  );
}

export const clipped = (text: string): ReactNode => (
  <span className="truncate" title={text}>
    {text}
  </span>
);
