import type { ReactNode } from 'react';
import { select, useSelected } from '#renderer/state/navigation.ts';
import { categoryColour } from '#renderer/theme/theme.ts';
import type { FlowItem } from '#shared/compaction/types.ts';
import { formatPercent, formatTokens } from '#shared/format.ts';
import styles from './diagram.module.css';

/** A skipped item narrower than this share is left to the hatching behind it. */
const LEAST_SHARE = 0.004;

/** The dropped conversation from start to end: coloured where the summary speaks of it, hatched where it does not. */
export function CoverageStrip({ items }: { items: FlowItem[] }): ReactNode {
  const selected = useSelected('event');
  const dropped = items.filter(({ event, fate }) => event !== null && (fate === 'summarised' || fate === 'gone'));
  const total = dropped.reduce((sum, { tokens }) => sum + tokens, 0);
  const skipped = dropped.reduce((sum, { fate, tokens }) => sum + (fate === 'gone' ? tokens : 0), 0);
  if (total === 0) return null;
  let offset = 0;
  return (
    <figure className={styles.coverage}>
      {/* The bands of the diagram list the same items for the keyboard. */}
      <div aria-hidden>
        {dropped.map(({ id, event, category, label, fate, tokens }) => {
          const left = offset / total;
          offset += tokens;
          const isDrawn = fate === 'summarised' || tokens / total >= LEAST_SHARE || event === selected;
          return (
            isDrawn && (
              <button
                key={id}
                type="button"
                tabIndex={-1}
                title={`${label}\n${formatTokens(tokens)} tokens, ${fate === 'gone' ? 'skipped' : 'mentioned'}`}
                data-selected={event === selected}
                style={{
                  left: `${left * 100}%`,
                  width: `${(tokens / total) * 100}%`,
                  background: fate === 'gone' ? 'none' : categoryColour(category),
                }}
                onClick={() => event && select({ kind: 'event', id: event })}
              />
            )
          );
        })}
      </div>
      <figcaption className="muted small">
        What was dropped, in order. The summary skips the hatched {formatPercent(skipped / total)}.
      </figcaption>
    </figure>
  );
}
