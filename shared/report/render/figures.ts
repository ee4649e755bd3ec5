import { FATE_NAMES, FATES } from '#shared/compaction/types.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import type { BlockOf } from '#shared/report/model.ts';

export type Figures = Pick<BlockOf<'table'>, 'columns' | 'rows'>;

export const SERIES_LABELS = {
  ...CATEGORY_LABELS,
  cacheRead: 'Read from cache',
  cacheWrite: 'Written to cache',
  input: 'Uncached',
};

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** A chart's figures, for readers and formats that cannot see the chart. */
export function figuresOf(block: BlockOf<'bars' | 'flow'>): Figures {
  if (block.type === 'bars') {
    return {
      columns: ['Tokens', ...block.rows.map(({ label }) => label)],
      rows: [
        ...block.series.map((series, index) => [
          SERIES_LABELS[series],
          ...block.rows.map(({ values }) => values[index] ?? null),
        ]),
        ['Total', ...block.rows.map(({ values }) => sum(values))],
      ],
    };
  }
  const byFate = (bands: typeof block.bands): number[] =>
    FATES.map((fate) => sum(bands.filter((band) => band.fate === fate).map(({ tokens }) => tokens)));
  const categories = [...Map.groupBy(block.bands, ({ category }) => category)];
  return {
    columns: ['Tokens', ...FATES.map((fate) => FATE_NAMES[fate])],
    rows: [
      ...categories.map(([category, bands]) => [CATEGORY_LABELS[category], ...byFate(bands)]),
      ['Total', ...byFate(block.bands)],
    ],
  };
}

export const isNumeric = ({ rows }: Figures, column: number): boolean =>
  rows.some((row) => typeof row[column] === 'number');
