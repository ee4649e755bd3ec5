import { ArrowRight, Equal } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { setPlayhead, useParam } from '#renderer/state/navigation.ts';
import {
  Button,
  CategoryChip,
  type Column,
  Empty,
  Inline,
  Loaded,
  Segmented,
  Spacer,
  Toolbar,
} from '#renderer/ui/index.ts';
import { PinButton } from '#renderer/views/report/PinButton.tsx';
import type { ContextComparison } from '#shared/api/context.ts';
import { heaviestFirst, type Row, sumTokens } from '#shared/context/listing.ts';
import type { RequestInfo } from '#shared/context/requests.ts';
import { formatChange, formatCount, formatTokens, plural } from '#shared/format.ts';
import { Composition } from './bars.tsx';
import styles from './Context.module.css';
import type { RequestProps } from './Listing.tsx';
import { RowTable } from './RowTable.tsx';

interface NumberFieldProps {
  label: string;
  request: RequestInfo;
  /** Request ids by number, from 1. */
  idOf(number: number): string | undefined;
  onChange(id: string): void;
}

/** Takes effect on Enter or on leaving it, so that a number can be typed in full. */
function NumberField({ label, request, idOf, onChange }: NumberFieldProps): ReactNode {
  const commit = (field: HTMLInputElement): void => {
    const id = idOf(field.valueAsNumber);
    if (id === undefined) field.value = String(request.number);
    else if (id !== request.id) onChange(id);
  };
  return (
    <label className={styles.number}>
      {label}
      <input
        type="number"
        min={1}
        ref={(field) => {
          if (field && field !== document.activeElement) field.value = String(request.number);
        }}
        onBlur={({ currentTarget }) => commit(currentTarget)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget)}
      />
    </label>
  );
}

const SIDES = ['both', 'entered', 'left'] as const;

function Changes({ change: { entered, left, from, to } }: { change: ContextComparison }): ReactNode {
  const [side, setSide] = useParam<(typeof SIDES)[number]>('context.side', 'both');
  const rows = useMemo(
    () => heaviestFirst([...(side === 'left' ? [] : entered), ...(side === 'entered' ? [] : left)]),
    [side, entered, left],
  );
  const lead = useMemo((): Column<Row> => {
    const gone = new Set(left);
    const cell = (row: Row): ReactNode =>
      gone.has(row) ? <span className="muted">− Left</span> : <strong>+ Entered</strong>;
    return { title: 'Change', width: '66px', cell };
  }, [left]);
  const size = (list: Row[]): string =>
    list.length === 0 ? 'nothing' : `${plural(list.length, 'item')}, ${formatTokens(sumTokens(list))} tokens`;
  const labels = { both: 'Both', entered: `Entered: ${size(entered)}`, left: `Left: ${size(left)}` };
  return (
    <>
      <Toolbar>
        <Segmented
          label="Changes"
          value={side}
          options={SIDES.map((value) => ({ value, label: labels[value] }))}
          onChange={setSide}
        />
      </Toolbar>
      {rows.length > 0 ? (
        <RowTable label="What changed" rows={rows} total={Math.max(from.tokens, to.tokens)} lead={lead} />
      ) : (
        <Empty icon={Equal} title={`Nothing ${side === 'both' ? 'entered or left' : side}`}>
          {from.id === to.id && 'The request is being compared with itself. Move the playhead, or type another number.'}
        </Empty>
      )}
    </>
  );
}

function Bars({ change: { from, to, categories, kept } }: { change: ContextComparison }): ReactNode {
  const most = Math.max(from.tokens, to.tokens);
  return (
    <>
      <div className={styles.pair}>
        {Object.entries({ from, to }).map(([end, { number, totals, tokens }]) => (
          <div key={end}>
            <span className="muted numeric">Request {formatCount(number)}</span>
            <Composition totals={totals} share={tokens / most} />
            <span className="numeric">{formatCount(tokens)}</span>
          </div>
        ))}
      </div>
      <Inline className={styles.changes}>
        {categories.map(({ category, before, after }) => (
          <span key={category}>
            <CategoryChip category={category} /> <strong className="numeric">{formatChange(after - before)}</strong>
          </span>
        ))}
        <span className="muted">
          Kept: {plural(kept.count, 'item')}, {formatTokens(kept.tokens)} tokens
        </span>
      </Inline>
    </>
  );
}

/** The playhead's request against an earlier one: the one before it, or one that the user holds still. */
export function Comparison({ session, at }: RequestProps): ReactNode {
  const [held, hold] = useParam('context.from', '');
  const conversations = useApi('context.chart', { session }).data ?? [];
  const idOf = (number: number): string | undefined =>
    conversations.flatMap(({ ids, indexes }) => ids[indexes.indexOf(number - 1)] ?? [])[0];
  return (
    <Loaded query={useApi('context.compare', { session, at, from: held || null })}>
      {(change) => (
        <>
          <header className={styles.heading}>
            <Inline>
              <NumberField label="From request" request={change.from} idOf={idOf} onChange={hold} />
              <ArrowRight size={14} className="muted" />
              <NumberField label="to" request={change.to} idOf={idOf} onChange={setPlayhead} />
              <Spacer />
              <Button
                aria-pressed={held !== ''}
                title="Keeps the first request still while you move the playhead"
                onClick={() => hold(held ? '' : change.from.id)}
              >
                Hold the first
              </Button>
              <PinButton pin={{ type: 'comparison', session, from: change.from.id, to: change.to.id }} />
            </Inline>
            <Bars change={change} />
          </header>
          <Changes change={change} />
        </>
      )}
    </Loaded>
  );
}
