import type { ReactNode } from 'react';
import { Scroll } from '#renderer/ui/index.ts';
import styles from './screens.module.css';

/** A screen's content as one readable column. */
export function Page({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Scroll label={label} className={styles.page} data-pane>
      <div className={styles.column}>{children}</div>
    </Scroll>
  );
}
