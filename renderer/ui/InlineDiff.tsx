import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { clipDiff, type DiffLine, lineDiff } from '#shared/timeline/line-diff.ts';
import { Marked } from './TextBlock.tsx';
import styles from './text.module.css';

export function DiffLines({ lines, mark }: { lines: readonly DiffLine[]; mark?: string }): ReactNode {
  return (
    <div className={clsx(styles.diff, 'mono')}>
      {lines.map(({ sign, text }, position) => (
        <div key={position} data-sign={sign}>
          <Marked text={text} mark={mark} />
        </div>
      ))}
    </div>
  );
}

const MAX_LINES = 1000;

interface InlineDiffProps {
  before: string;
  after: string;
  /** Unchanged lines kept around each change. */
  context?: number;
  mark?: string;
}

/** A light diff that flows with the page. For whole files, use `DiffView`. */
export function InlineDiff({ before, after, context = 3, mark }: InlineDiffProps): ReactNode {
  const lines = useMemo(() => clipDiff(lineDiff(before, after, context), MAX_LINES), [before, after, context]);
  return <DiffLines lines={lines} mark={mark} />;
}
