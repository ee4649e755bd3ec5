import { FileDiff } from 'lucide-react';
import { type PointerEvent, type ReactNode, useMemo, useState } from 'react';
import { CategoryChip, Spacer, useElementSize } from '#renderer/ui/index.ts';
import type { RequestDetail } from '#shared/api/cache.ts';
import type { PrefixBlock } from '#shared/cache/types.ts';
import { formatCount } from '#shared/format.ts';
import { FateKey, Lens } from './Lens.tsx';
import styles from './picture.module.css';
import { lensRange, type Placed, place, ribbonsOf, runsOf, tallyOf, tokensOf } from './picture-layout.ts';

import {
  Blocks,
  band,
  box,
  breakpoints,
  CURRENT,
  DroppedLabel,
  GUTTER,
  HEIGHT,
  PREVIOUS,
  Ribbons,
  RowName,
  RULE,
  Unrecorded,
} from './picture-parts.tsx';

const LENS_BLOCK_WIDTH = 176;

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
  const { prefix } = detail;
  const [ref, size] = useElementSize();
  const [hovered, setHovered] = useState<Placed>();
  const width = Math.max(1, size.width - GUTTER - 4);
  const { previous, current, ribbons } = useMemo(() => {
    const scale = width / Math.max(1, tokensOf(prefix.previous), tokensOf(prefix.current));
    const rows = { previous: place(prefix.previous, scale), current: place(prefix.current, scale) };
    return { ...rows, ribbons: ribbonsOf(rows.previous, rows.current) };
  }, [prefix, width]);
  const tally = tallyOf(detail);
  const [start, end] = lensRange(prefix, Math.max(3, Math.floor(width / LENS_BLOCK_WIDTH)));
  const magnified = { left: current[start]?.left ?? 0, right: current[end - 1]?.right ?? 0 };
  const edge = prefix.divergence && (current[prefix.divergence.block]?.left ?? current.at(-1)?.right ?? 0);
  const chosen = current.find(({ id }) => id === picked);

  const blockAt = ({ currentTarget, clientX, clientY }: PointerEvent): Placed | undefined => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const x = clientX - left - GUTTER;
    return (clientY - top < PREVIOUS.bottom ? previous : current).find((block) => block.left <= x && x < block.right);
  };
  const at = prefix.divergence?.block ?? -1;
  const located = prefix.divergence?.located && prefix.divergence.comparable;
  const dropped = located && previous[at]?.fate === 'dropped' ? previous[at] : undefined;
  // The block that was there before stands in the lens too, or a removal would show nothing.
  const lens = dropped ? [...current.slice(start, at), dropped, ...current.slice(at, end)] : current.slice(start, end);
  const press = (block: PrefixBlock | undefined): void => {
    if (located && block && (block.fate === 'dropped' || (block.id === current[at]?.id && block.fate === 'new')))
      onCompare();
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
        onPointerUp={(event) => press(blockAt(event))}
      >
        <g transform={`translate(${GUTTER} 0)`}>
          {detail.previous ? (
            <RowName blocks={previous} row={PREVIOUS} />
          ) : (
            <text className={styles.rowName} y={PREVIOUS.bottom - 6}>
              No request came before this one in its conversation
            </text>
          )}
          <RowName blocks={current} row={CURRENT} />
          <Ribbons ribbons={ribbons} tally={tally} />
          <Blocks blocks={previous} row={PREVIOUS} />
          <DroppedLabel blocks={previous} tokens={tally.dropped} />
          <Blocks blocks={current} row={CURRENT} />
          <Unrecorded previous={previous} current={current} />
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
          blocks={lens}
          rest={current.slice(end)}
          diverging={(dropped ?? current[at])?.id}
          picked={picked}
          onPress={press}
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
