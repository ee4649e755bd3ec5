import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { categoryColour } from '#renderer/theme/theme.ts';
import { useElementSize } from '#renderer/ui/index.ts';
import { layOutFlow } from '#shared/compaction/flow-layout.ts';
import { type Band, FATE_NAMES, type Fate } from '#shared/compaction/types.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import type { Category } from '#shared/context/types.ts';
import { formatPercent, formatTokens, plural } from '#shared/format.ts';
import { FateLabel } from './badges.tsx';
import styles from './diagram.module.css';

const TOKENS_HEIGHT = 190;

/** A choice is `category/fate`, with either side empty for all. */
export function isChosen(choice: string, { category, fate }: { category: Category; fate: Fate }): boolean {
  const [from, to] = choice.split('/');
  return (!from || from === category) && (!to || to === fate);
}

interface FlowDiagramProps {
  bands: Band[];
  choice: string;
  onChoose(choice: string): void;
}

export function FlowDiagram({ bands, choice, onChoose }: FlowDiagramProps): ReactNode {
  const [ref, { width }] = useElementSize();
  const [pointed, setPointed] = useState<string | null>(null);
  const { categories, fates, ribbons, height } = layOutFlow(bands, { width, height: TOKENS_HEIGHT });
  const total = fates.reduce((sum, { tokens }) => sum + tokens, 0);
  const toggle = (key: string): void => onChoose(key === choice ? '' : key);
  const chooser = (key: string) => ({
    'aria-pressed': key === choice,
    onClick: () => toggle(key),
    onPointerEnter: () => setPointed(key),
    onPointerLeave: () => setPointed(null),
    onFocus: () => setPointed(key),
    onBlur: () => setPointed(null),
  });

  return (
    <figure
      className={styles.diagram}
      style={{ height }}
      aria-label="From the context before, by category, to its fate"
    >
      <div>
        {categories.map(({ key, tokens, y, height: size, labelY }) => (
          <div key={key}>
            <span className={styles.bar} style={{ top: y, height: size, background: categoryColour(key) }} />
            <button
              type="button"
              className={clsx(styles.label, styles.from)}
              style={{ top: labelY }}
              {...chooser(`${key}/`)}
            >
              <span className="truncate">{CATEGORY_LABELS[key]}</span>
              <span className="muted numeric">{formatTokens(tokens)}</span>
            </button>
          </div>
        ))}
      </div>
      <div ref={ref}>
        {/* biome-ignore lint/a11y/noSvgWithoutTitle: the figure and each band are named */}
        <svg className={styles.ribbons} width={width} height={height}>
          {ribbons.map(({ band, path }) => {
            const key = `${band.category}/${band.fate}`;
            return (
              // biome-ignore lint/a11y/useSemanticElements: SVG has no button
              <path
                key={key}
                d={path}
                role="button"
                tabIndex={0}
                fill={categoryColour(band.category)}
                data-emphasis={(pointed ?? choice) ? isChosen(pointed ?? choice, band) : undefined}
                onKeyDown={(event) => {
                  if (event.key !== 'Enter' && event.key !== ' ') return;
                  event.preventDefault();
                  toggle(key);
                }}
                {...chooser(key)}
              >
                <title>{`${CATEGORY_LABELS[band.category]}, ${FATE_NAMES[band.fate].toLowerCase()}: ${formatTokens(band.tokens)} tokens in ${plural(band.items, 'item')}`}</title>
              </path>
            );
          })}
        </svg>
      </div>
      <div>
        {fates.map(({ key, tokens, y, height: size, labelY }) => (
          <div key={key}>
            <span className={styles.bar} data-fate={key} style={{ top: y, height: size }} />
            <button
              type="button"
              className={clsx(styles.label, styles.to)}
              style={{ top: labelY }}
              disabled={tokens === 0}
              {...chooser(`/${key}`)}
            >
              <FateLabel fate={key}>{FATE_NAMES[key]}</FateLabel>
              <span className="muted numeric">
                {tokens > 0 ? `${formatTokens(tokens)} · ${formatPercent(tokens / total)}` : 'nothing'}
              </span>
            </button>
          </div>
        ))}
      </div>
    </figure>
  );
}
