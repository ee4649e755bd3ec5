import { FileDiff } from 'lucide-react';
import { type PointerEvent, type ReactNode, useMemo, useState } from 'react';
import { categoryColour } from '#renderer/theme/theme.ts';
import { CategoryChip, Spacer, useElementSize } from '#renderer/ui/index.ts';
import type { RequestDetail } from '#shared/api/cache.ts';
import { formatCount, formatTokens } from '#shared/format.ts';
import { FATE_LABELS, FateKey, Lens } from './Lens.tsx';
import styles from './picture.module.css';
import {
  type Fate,
  lensRange,
  type Placed,
  place,
  type Ribbon,
  ribbonsOf,
  runsOf,
  tallyOf,
  tokensOf,
} from './picture-layout.ts';

/** Rows, from the top. */
const PREVIOUS = { top: 6, bottom: 26 };
const CURRENT = { top: 62, bottom: 90 };
const RULE = { top: 92, bottom: 96 };
const HEIGHT = 120;

/** The names of the rows stand to their left. */
const GUTTER = 74;
const LENS_BLOCK_WIDTH = 164;
const LABEL_WIDTH = 120;

type Row = typeof PREVIOUS;

const box = (left: number, right: number, { top, bottom }: Row): string =>
  `M${left} ${top}H${right}V${bottom}H${left}z`;

/** One path a category: a prompt can hold thousands of blocks. */
function Blocks({ blocks, row }: { blocks: Placed[]; row: Row }): ReactNode {
  return [...Map.groupBy(blocks, ({ category, fate }) => `${category} ${fate === 'dropped'}`)].map(([key, group]) => (
    <path
      key={key}
      fill={group[0] && categoryColour(group[0].category)}
      opacity={group[0]?.fate === 'dropped' ? 0.3 : 1}
      d={group.map(({ left, right }) => box(left, right - (right - left > 3 ? 1 : 0), row)).join('')}
    />
  ));
}

function band({ from, to }: Pick<Ribbon, 'from' | 'to'>, top: number, bottom: number): string {
  const middle = (top + bottom) / 2;
  const down = `M${from.left} ${top}C${from.left} ${middle} ${to.left} ${middle} ${to.left} ${bottom}`;
  return `${down}H${to.right}C${to.right} ${middle} ${from.right} ${middle} ${from.right} ${top}z`;
}

function Ribbons({ ribbons, tally }: { ribbons: Ribbon[]; tally: Record<Fate, number> }): ReactNode {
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

function RowName({ index, blocks, row }: { index: number; blocks: Placed[]; row: Row }): ReactNode {
  const middle = (row.top + row.bottom) / 2;
  return (
    <text className={styles.rowName} x={-GUTTER} y={middle - 2}>
      {row === CURRENT ? (
        <tspan className={styles.chosenName}>This request</tspan>
      ) : (
        `Request ${formatCount(index + 1)}`
      )}
      <tspan x={-GUTTER} dy={13}>
        {formatTokens(tokensOf(blocks))}
      </tspan>
    </text>
  );
}

const breakpoints = (blocks: Placed[], { top }: Row): string =>
  blocks.flatMap(({ breakpoint, right }) => (breakpoint ? `M${right - 3.5} ${top - 6}h7l-3.5 5z` : [])).join('');

interface PictureProps {
  detail: RequestDetail;
  /** The id of the block picked for "What if". */
  picked: string;
  onPick(block: string): void;
  onCompare(): void;
}

/** The pill that names the divergence, kept inside the picture. */
function DivergenceFlag({
  detail,
  share,
  onCompare,
}: Pick<PictureProps, 'detail' | 'onCompare'> & { share: number }): ReactNode {
  const { divergence } = detail.prefix;
  const style = { left: `${share * 100}%`, translate: `${share > 0.6 ? -100 : 0}%` };
  if (!divergence?.comparable) {
    const words = detail.usage.cacheRead ? 'The read ends here' : 'Nothing was read';
    return (
      <span className={styles.flag} style={style}>
        {words}
      </span>
    );
  }
  return (
    <button type="button" className={styles.flag} style={style} onClick={onCompare}>
      <FileDiff size={12} />
      {divergence.located ? 'First divergence: show the diff' : 'Show what changed'}
    </button>
  );
}

/** The chosen request's prompt beneath the previous one's, on one scale of tokens. */
export function PrefixPicture({ detail, picked, onPick, onCompare }: PictureProps): ReactNode {
  const { prefix, usage } = detail;
  const [ref, size] = useElementSize();
  const [hovered, setHovered] = useState<Placed>();
  const width = Math.max(1, size.width - GUTTER - 4);
  const { previous, current, ribbons } = useMemo(() => {
    const scale = width / Math.max(1, tokensOf(prefix.previous), tokensOf(prefix.current));
    const rows = { previous: place(prefix.previous, scale), current: place(prefix.current, scale) };
    return { ...rows, ribbons: ribbonsOf(rows.previous, rows.current) };
  }, [prefix, width]);
  const tally = tallyOf(prefix, usage.cacheRead ?? 0);
  const [start, end] = lensRange(prefix, Math.max(3, Math.floor(width / LENS_BLOCK_WIDTH)));
  const magnified = { left: current[start]?.left ?? 0, right: current[end - 1]?.right ?? 0 };
  const edge = prefix.divergence && (current[prefix.divergence.block]?.left ?? current.at(-1)?.right ?? 0);
  const chosen = current.find(({ id }) => id === picked);

  const blockAt = ({ currentTarget, clientX, clientY }: PointerEvent): Placed | undefined => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const x = clientX - left - GUTTER;
    return (clientY - top < PREVIOUS.bottom ? previous : current).find((block) => block.left <= x && x < block.right);
  };
  const press = (event: PointerEvent): void => {
    const block = blockAt(event);
    const changed = block && (block.fate === 'dropped' || block === current[prefix.divergence?.block ?? -1]);
    if (changed && prefix.divergence?.comparable && prefix.divergence.located) onCompare();
    else if (block && block.fate !== 'dropped') onPick(block.id);
  };
  const summary = Object.entries(tally).map(([fate, tokens]) => `${formatCount(tokens)} tokens ${fate}`);

  return (
    <figure ref={ref} className={styles.picture}>
      <div className={styles.flags} style={{ marginLeft: GUTTER, width }}>
        {edge !== null && <DivergenceFlag detail={detail} share={edge / width} onCompare={onCompare} />}
      </div>
      <svg
        role="img"
        aria-label={`The prompt beside the previous one: ${summary.join(', ')}`}
        width="100%"
        height={HEIGHT}
        onPointerMove={(event) => setHovered(blockAt(event))}
        onPointerLeave={() => setHovered(undefined)}
        onPointerUp={press}
      >
        <g transform={`translate(${GUTTER} 0)`}>
          {detail.previous ? (
            <RowName index={detail.previous.index} blocks={previous} row={PREVIOUS} />
          ) : (
            <text className={styles.rowName} y={PREVIOUS.bottom - 6}>
              No request came before this one in its conversation
            </text>
          )}
          <RowName index={detail.index} blocks={current} row={CURRENT} />
          <Ribbons ribbons={ribbons} tally={tally} />
          <Blocks blocks={previous} row={PREVIOUS} />
          <Blocks blocks={current} row={CURRENT} />
          <path
            className={styles.funnel}
            d={band({ from: magnified, to: { left: 0, right: width } }, RULE.bottom, HEIGHT)}
          />
          {runsOf(current).map(({ fate, left, right }) => (
            <path
              key={`${fate}${left}`}
              data-fate={fate}
              className={styles.rule}
              d={box(left, Math.max(right, left + 2), RULE)}
            />
          ))}
          <path className={styles.breakpoints} d={breakpoints(previous, PREVIOUS) + breakpoints(current, CURRENT)} />
          {chosen && <path className={styles.picked} d={box(chosen.left - 1, chosen.right, CURRENT)} />}
          {edge !== null && <path className={styles.divergence} d={`M${edge} 0V${RULE.bottom}`} />}
        </g>
      </svg>
      <div style={{ marginLeft: GUTTER, width }}>
        <Lens
          diverging={current[prefix.divergence?.block ?? -1]?.id}
          blocks={current.slice(start, end)}
          rest={current.slice(end)}
          picked={picked}
          onPick={onPick}
        />
        <figcaption className={styles.caption}>
          {hovered ? (
            <>
              <CategoryChip category={hovered.category}>{hovered.label}</CategoryChip>
              <span className="numeric">{`${formatCount(hovered.tokens)} tokens, ${hovered.fate}`}</span>
            </>
          ) : (
            <>
              <FateKey tally={tally} />
              <Spacer />
              <span className="muted truncate">▾ breakpoint ({prefix.breakpoints})</span>
            </>
          )}
        </figcaption>
      </div>
    </figure>
  );
}
