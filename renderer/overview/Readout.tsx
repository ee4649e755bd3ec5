import type { ReactNode } from 'react';
import { CategoryChip } from '#renderer/ui/index.ts';
import type { CacheBand } from '#shared/api/cache.ts';
import { CAUSE_LABELS } from '#shared/cache/types.ts';
import type { Series } from '#shared/context/chart.ts';
import { CATEGORIES, type Category } from '#shared/context/types.ts';
import { formatChange, formatCount, formatDateTime, formatTokens } from '#shared/format.ts';
import { CLIFF_LABELS } from './draw.ts';
import styles from './Overview.module.css';

/** The categories that a request holds, in the chart's order. */
const partsAt = ({ totals }: Series, at: number): { category: Category; tokens: number }[] =>
  CATEGORIES.map((category, layer) => ({ category, tokens: totals[at * CATEGORIES.length + layer] ?? 0 })).filter(
    ({ tokens }) => tokens > 0,
  );

export const requestName = ({ indexes }: Series, at: number): string =>
  `Request ${formatCount((indexes[at] ?? 0) + 1)}`;

export const sizeAt = ({ tokens, estimated }: Series, at: number): string =>
  `${estimated.includes(at) ? '≈ ' : ''}${formatTokens(tokens[at])} tokens`;

interface ReadoutProps {
  series: Series;
  band: CacheBand | undefined;
  at: number;
  /** Where the pointer is, from 0 to 1. */
  place: number;
}

/** The card that follows the pointer. */
export function Readout({ series, band, at, place }: ReadoutProps): ReactNode {
  const index = series.indexes[at] ?? 0;
  const read = band?.read[index] ?? null;
  const broke = band?.breaks.find((each) => each.index === index);
  const cliff = series.cliffs.find((each) => each.at === at);
  const growth = (series.tokens[at] ?? 0) - (series.tokens[at - 1] ?? 0);
  const notes = [
    at > 0 && `${cliff ? CLIFF_LABELS[cliff.transition] : 'Since the one before'}: ${formatChange(growth)}`,
    read !== null && `${read}% read from the cache`,
    broke && !broke.expected && `Cache break: ${CAUSE_LABELS[broke.cause].toLowerCase()}`,
  ].filter((note) => typeof note === 'string');
  return (
    <div className={styles.readout} style={{ left: `${100 * place}%` }} data-flipped={place > 0.6} aria-hidden>
      <p>
        <strong>{requestName(series, at)}</strong>
        <strong className="numeric">{sizeAt(series, at)}</strong>
      </p>
      <p className="muted">{formatDateTime(series.times[at])}</p>
      <hr />
      {partsAt(series, at)
        .reverse()
        .map(({ category, tokens }) => (
          <p key={category}>
            <CategoryChip category={category} />
            <span className="numeric">{formatTokens(tokens)}</span>
          </p>
        ))}
      {notes.length > 0 && <hr />}
      {notes.map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
    </div>
  );
}
