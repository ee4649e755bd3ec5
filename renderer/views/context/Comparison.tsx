import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatChange } from '#renderer/overview/Readout.tsx';
import { useApi } from '#renderer/state/api.ts';
import { setPlayhead, useParam } from '#renderer/state/navigation.ts';
import { Button, CategoryChip, Inline, Loaded, Pane, Spacer } from '#renderer/ui/index.ts';
import { PinButton } from '#renderer/views/report/PinButton.tsx';
import type { ContextComparison } from '#shared/api/context.ts';
import { type Row, sumTokens } from '#shared/context/listing.ts';
import type { RequestInfo } from '#shared/context/requests.ts';
import { formatCount, formatTokens, plural } from '#shared/format.ts';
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

function Side({ title, rows, total }: { title: string; rows: readonly Row[]; total: number }): ReactNode {
  return (
    <Pane
      className={styles.side}
      style={{ flex: rows.length === 0 ? 'none' : `1 1 0`, maxHeight: 26 * rows.length + 60 }}
    >
      <Inline className={styles.caption}>
        <h2>{title}</h2>
        <span className="muted">
          {rows.length === 0 ? 'Nothing' : `${plural(rows.length, 'item')}, ${formatTokens(sumTokens(rows))} tokens`}
        </span>
      </Inline>
      {rows.length > 0 && <RowTable label={title} rows={rows} total={total} />}
    </Pane>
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
          <Side title="Entered" rows={change.entered} total={change.to.tokens} />
          <Side title="Left" rows={change.left} total={change.from.tokens} />
        </>
      )}
    </Loaded>
  );
}
