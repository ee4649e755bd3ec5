import { memo, type ReactNode } from 'react';
import { categoryColour } from '#renderer/theme/theme.ts';
import { formatTokens } from '#shared/format.ts';
import { Hatch } from './Hatch.tsx';
import { FATE_LABELS } from './Lens.tsx';
import styles from './picture.module.css';
import { type Fate, type Placed, type Ribbon, runsOf, tokensOf } from './picture-layout.ts';

/** Rows, from the top. */
export const PREVIOUS = { top: 6, bottom: 26 };
export const CURRENT = { top: 62, bottom: 90 };
export const RULE = { top: 92, bottom: 96 };
export const HEIGHT = 120;

/** The names of the rows stand to their left. */
export const GUTTER = 74;
const LABEL_WIDTH = 120;

type Row = typeof PREVIOUS;

export const box = (left: number, right: number, { top, bottom }: Row): string =>
  `M${left} ${top}H${right}V${bottom}H${left}z`;

const tenths = (pixels: number): number => Math.round(pixels * 10) / 10;

/** One path a category, and none for a block too thin to see: a prompt can hold thousands. */
export const Blocks = memo(function Blocks({ blocks, row }: { blocks: Placed[]; row: Row }): ReactNode {
  const seen = blocks.filter(({ left, right }) => tenths(right) > tenths(left));
  return [...Map.groupBy(seen, ({ category, fate }) => `${category} ${fate === 'dropped'}`)].map(([key, group]) => (
    <path
      key={key}
      fill={group[0] && categoryColour(group[0].category)}
      opacity={group[0]?.fate === 'dropped' ? 0.25 : 1}
      d={group.map(({ left, right }) => box(tenths(left), tenths(right) - (right - left > 3 ? 1 : 0), row)).join('')}
    />
  ));
});

/** What the log lacks is hatched, as in every view. */
export function Unrecorded({ previous, current }: { previous: Placed[]; current: Placed[] }): ReactNode {
  const outline = (blocks: Placed[], row: Row): string =>
    blocks.flatMap(({ category, left, right }) => (category === 'unrecorded' ? box(left, right, row) : [])).join('');
  return (
    <>
      <Hatch id="cache-unrecorded" />
      <path fill="url(#cache-unrecorded)" d={outline(previous, PREVIOUS) + outline(current, CURRENT)} />
    </>
  );
}

export function band({ from, to }: Pick<Ribbon, 'from' | 'to'>, top: number, bottom: number): string {
  const middle = (top + bottom) / 2;
  const down = `M${from.left} ${top}C${from.left} ${middle} ${to.left} ${middle} ${to.left} ${bottom}`;
  return `${down}H${to.right}C${to.right} ${middle} ${from.right} ${middle} ${from.right} ${top}z`;
}

export function Ribbons({ ribbons, tally }: { ribbons: Ribbon[]; tally: Record<Fate, number> }): ReactNode {
  const breadth = ({ to }: Ribbon): number => to.right - to.left;
  return [...Map.groupBy(ribbons, ({ fate }) => fate)].map(([fate, group]) => {
    const widest = group.reduce((a, b) => (breadth(b) > breadth(a) ? b : a));
    const { from, to } = widest;
    return (
      <g key={fate} data-fate={fate}>
        <path
          className={styles.ribbon}
          d={group.map((ribbon) => band(ribbon, PREVIOUS.bottom + 1, CURRENT.top - 1)).join('')}
        />
        {breadth(widest) > LABEL_WIDTH && (
          <text
            className={styles.ribbonLabel}
            x={(from.left + from.right + to.left + to.right) / 4}
            y={(PREVIOUS.bottom + CURRENT.top) / 2}
          >
            {FATE_LABELS[fate]} {formatTokens(tally[fate])}
          </text>
        )}
      </g>
    );
  });
}

export function DroppedLabel({ blocks, tokens }: { blocks: Placed[]; tokens: number }): ReactNode {
  const run = runsOf(blocks).find(({ fate, left, right }) => fate === 'dropped' && right - left > LABEL_WIDTH);
  return (
    run && (
      <text className={styles.droppedLabel} x={(run.left + run.right) / 2} y={(PREVIOUS.top + PREVIOUS.bottom) / 2}>
        {FATE_LABELS.dropped} {formatTokens(tokens)}
      </text>
    )
  );
}

export function RowName({ blocks, row }: { blocks: Placed[]; row: Row }): ReactNode {
  const middle = (row.top + row.bottom) / 2;
  return (
    <text className={styles.rowName} x={-GUTTER} y={middle - 2}>
      {row === CURRENT ? <tspan className={styles.chosenName}>This request</tspan> : 'Previous'}
      <tspan x={-GUTTER} dy={13}>
        {formatTokens(tokensOf(blocks))}
      </tspan>
    </text>
  );
}

export const breakpoints = (blocks: Placed[], { top }: Row): string =>
  blocks.flatMap(({ breakpoint, right }) => (breakpoint ? `M${right - 3.5} ${top - 6}h7l-3.5 5z` : [])).join('');
