import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { openEvent, select, useSelected } from '#renderer/state/navigation.ts';
import { Badge, CategoryChip, type Column, EvidenceBadge, Table } from '#renderer/ui/index.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import type { Row } from '#shared/context/listing.ts';
import { formatCount, formatPercent } from '#shared/format.ts';
import { Meter } from './bars.tsx';
import styles from './Context.module.css';

interface RowTableProps {
  label: string;
  rows: readonly Row[];
  /** What shares are of. */
  total: number;
  /** A column before the others. */
  lead?: Column<Row>;
  /** Opens or closes a category or group. */
  onToggle?(key: string): void;
}

const INDENT = 16;

/** A long path loses the end of its folder, never its file name. */
export function Label({ text, file }: { text: string; file: boolean }): ReactNode {
  const cut = file ? Math.max(0, text.search(/[\\/][^\\/]*$/)) : text.length;
  return (
    <span className={styles.label} title={text}>
      <span className="truncate">{text.slice(0, cut)}</span>
      {text.slice(cut)}
    </span>
  );
}

function Name({ row, open }: { row: Row; open: boolean }): ReactNode {
  const { depth, category, label, file, count, item } = row;
  const text = <Label text={label} file={file} />;
  const Chevron = open ? ChevronDown : ChevronRight;
  const heads = !item && depth === 0;
  return (
    <span className={styles.name} style={{ paddingLeft: depth * INDENT + (item && depth > 0 ? INDENT + 4 : 0) }}>
      {!item && <Chevron size={14} role="img" aria-label={open ? 'Open' : 'Closed'} />}
      {depth === 0 ? (
        <CategoryChip category={category}>{heads ? <strong>{CATEGORY_LABELS[category]}</strong> : text}</CategoryChip>
      ) : (
        text
      )}
      {!item && <span className="muted numeric">{formatCount(count)}</span>}
      {depth === 2 && item?.request && <span className="muted numeric">request {formatCount(item.request)}</span>}
      {item && item.state !== 'intact' && <Badge>{item.state}</Badge>}
      {item?.evidence === 'unverified' && <EvidenceBadge evidence={item.evidence} />}
    </span>
  );
}

/** Items, alone or under their categories. A selected item is read in the inspector. */
export function RowTable({ label, rows, total, lead, onToggle }: RowTableProps): ReactNode {
  const [item, event] = [useSelected('item'), useSelected('event')];
  // A category or group can hold the cursor, though it is nothing to inspect.
  const [cursor, setCursor] = useState<{ key: string; instead: string | null } | null>(null);
  const chosen = item ?? (event && rows.find((row) => row.item?.event === event)?.key) ?? null;
  const selected = cursor?.instead === chosen ? cursor.key : chosen;

  const opened = useMemo(
    () => new Set(rows.filter(({ depth }, at) => (rows[at + 1]?.depth ?? 0) > depth).map(({ key }) => key)),
    [rows],
  );
  const columns = useMemo((): Column<Row>[] => {
    const heaviest = rows.reduce((most, { tokens }) => Math.max(most, tokens), 1);
    return [
      ...(lead ? [lead] : []),
      { title: 'Item', width: '5fr', cell: (row) => <Name row={row} open={opened.has(row.key)} /> },
      { title: 'What', width: '112px', cell: (row) => <span className="muted">{row.item?.role}</span> },
      { title: 'Tokens', width: '54px', numeric: true, cell: (row) => formatCount(row.tokens) },
      {
        title: 'Share',
        width: 'minmax(76px, 1.6fr)',
        cell: ({ category, tokens }) => (
          <span className={styles.share}>
            <span className="muted numeric">{formatPercent(tokens / total)}</span>
            <span>{tokens > 0 && <Meter category={category} share={tokens / heaviest} />}</span>
          </span>
        ),
      },
    ];
  }, [rows, opened, total, lead]);

  const onSelect = ({ key, item: isItem }: Row, by: 'key' | 'pointer'): void => {
    setCursor(isItem ? null : { key, instead: chosen });
    if (isItem) select({ kind: 'item', id: key });
    else if (by === 'pointer') onToggle?.(key);
  };
  const onKeyDown = (press: KeyboardEvent): void => {
    const at = rows.findIndex(({ key }) => key === selected);
    const row = rows[at];
    if (!row || !['ArrowLeft', 'ArrowRight', 'Enter'].includes(press.key)) return;
    const toggles = !row.item && press.key !== (opened.has(row.key) ? 'ArrowRight' : 'ArrowLeft');
    const parent = press.key === 'ArrowLeft' && rows.slice(0, at).findLast(({ depth }) => depth < row.depth);
    if (toggles) onToggle?.(row.key);
    else if (parent) onSelect(parent, 'key');
    else return;
    press.preventDefault();
  };
  return (
    <Table
      label={label}
      items={rows}
      itemKey={({ key }) => key}
      columns={columns}
      selected={selected}
      onSelect={onSelect}
      onOpen={(row) => row.item?.event && openEvent(row.item.event)}
      onKeyDown={onKeyDown}
    />
  );
}
