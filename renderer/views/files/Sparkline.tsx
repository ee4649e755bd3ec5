import { TriangleAlert } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import type { FileRow } from '#shared/files/results.ts';
import styles from './lifeline.module.css';

/** Marks closer together than this share of the width would only be drawn over each other. */
const RESOLUTION = 200;

interface SparklineProps {
  file: FileRow;
  requests: number;
  playhead: number | null;
}

/** A file's lifeline over the whole session: a dot for each copy received, a bar for each of the model's own changes. */
export function Sparkline({ file: { versions, spans }, requests, playhead }: SparklineProps): ReactNode {
  const at = (position: number): string => `${(100 * position) / Math.max(1, requests)}%`;
  const range = (from: number, to: number | null): CSSProperties => ({
    left: at(from),
    width: at((to ?? requests) - from),
  });

  const marks = new Map(
    versions.map(({ origin, position }) => {
      const shape = origin === 'edit' || origin === 'write' ? 'change' : origin === 'reminder' ? 'reminder' : 'copy';
      return [`${shape}${Math.round((RESOLUTION * position) / requests)}`, { shape, position }];
    }),
  );
  return (
    <div className={styles.sparkline} aria-hidden>
      <span className={styles.thread} style={range(versions[0]?.position ?? 0, null)} />
      {spans.flatMap(({ after, by, until }, index) => [
        <span key={`maybe${index}`} className={styles.maybe} style={range(after, by)} />,
        <span key={`stale${index}`} className={styles.stale} style={range(by, until)} />,
      ])}
      {[...marks].map(([key, { shape, position }]) => (
        <span key={key} className={styles.dot} data-shape={shape} style={{ left: at(position) }} />
      ))}
      {[...new Set(spans.flatMap(({ uses }) => uses))].map((position) => (
        <TriangleAlert key={position} size={13} className={styles.use} style={{ left: at(position) }} />
      ))}
      {playhead !== null && <span className={styles.playhead} style={{ left: at(playhead) }} />}
    </div>
  );
}
