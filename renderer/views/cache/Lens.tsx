import type { CSSProperties, ReactNode } from 'react';
import { categoryColour } from '#renderer/theme/theme.ts';
import type { PrefixBlock } from '#shared/cache/types.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import { formatCount, formatTokens } from '#shared/format.ts';
import styles from './picture.module.css';
import { type Fate, tokensOf } from './picture-layout.ts';

export const FATE_LABELS: Record<Fate, string> = {
  kept: 'Kept',
  recomputed: 'Recomputed',
  new: 'New',
  dropped: 'Dropped',
};

export function FateKey({ tally }: { tally: Record<Fate, number> }): ReactNode {
  const fates = (Object.keys(FATE_LABELS) as Fate[]).filter((fate) => fate === 'kept' || tally[fate] > 0);
  return fates.map((fate) => (
    <span key={fate} data-fate={fate} className={styles.key}>
      {FATE_LABELS[fate]} <b>{formatTokens(tally[fate])}</b>
    </span>
  ));
}

interface LensProps {
  blocks: PrefixBlock[];
  /** The blocks after them. */
  rest: PrefixBlock[];
  /** The id of the block at the divergence. */
  diverging: string | undefined;
  picked: string;
  onPress(block: PrefixBlock): void;
}

/** The blocks at the edge of what was read, large enough to name: on the true scale a tail is a hairline. */
export function Lens({ blocks, rest, diverging, picked, onPress }: LensProps): ReactNode {
  return (
    <div className={styles.lens}>
      {blocks.map((block) => {
        const { id, label, category, fate, tokens } = block;
        return (
          <button
            key={id}
            type="button"
            data-fate={fate}
            data-diverging={id === diverging}
            aria-pressed={id === picked}
            title={`${CATEGORY_LABELS[category]}: ${label}`}
            style={{ '--category': categoryColour(category) } as CSSProperties}
            onClick={() => onPress(block)}
          >
            <span className="truncate">{label}</span>
            <span className="truncate">
              <b>{FATE_LABELS[fate]}</b> {formatTokens(tokens)}
              {fate !== 'recomputed' && ` · ${CATEGORY_LABELS[category]}`}
            </span>
          </button>
        );
      })}
      {rest.length > 0 && (
        <span className={styles.rest}>
          <span>+{formatCount(rest.length)} more</span>
          <span>{formatTokens(tokensOf(rest))}</span>
        </span>
      )}
    </div>
  );
}
