import type { ReactNode } from 'react';
import { categoryColour } from '#renderer/theme/theme.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import { CATEGORIES, type Category } from '#shared/context/types.ts';
import { formatTokens } from '#shared/format.ts';
import styles from './Context.module.css';

const fill = (category: Category): string =>
  `${category === 'unrecorded' ? 'var(--hatch), ' : ''}${categoryColour(category)}`;

/** A length beside a figure. `share` is from 0 to 1. */
export function Meter({ category, share }: { category: Category; share: number }): ReactNode {
  return <span className={styles.meter} style={{ width: `${100 * share}%`, background: fill(category) }} />;
}

interface CompositionProps {
  /** In the order of `CATEGORIES`. */
  totals: readonly number[];
  /** How much of the width it takes. */
  share?: number;
}

/** One request as a bar of its categories. */
export function Composition({ totals, share = 1 }: CompositionProps): ReactNode {
  const parts = CATEGORIES.map((category, at) => ({ category, tokens: totals[at] ?? 0 }))
    .filter(({ tokens }) => tokens > 0)
    .map((part) => ({ ...part, name: `${CATEGORY_LABELS[part.category]} ${formatTokens(part.tokens)}` }));
  return (
    <div
      role="img"
      aria-label={parts.map(({ name }) => name).join(', ')}
      className={styles.composition}
      style={{ width: `${100 * share}%` }}
    >
      {parts.map(({ category, tokens, name }) => (
        <span key={category} title={name} style={{ flexGrow: tokens, background: fill(category) }} />
      ))}
    </div>
  );
}
