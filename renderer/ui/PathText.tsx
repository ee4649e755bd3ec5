import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Marked } from './TextBlock.tsx';
import styles from './text.module.css';

/** A path on one line. Where room is short it loses its start, and keeps the file's name. */
export function PathText({ path, mark }: { path: string; mark?: string }): ReactNode {
  return (
    <span className={clsx(styles.path, 'mono truncate')} title={path}>
      <bdi dir="ltr">
        <Marked text={path} mark={mark} />
      </bdi>
    </span>
  );
}
