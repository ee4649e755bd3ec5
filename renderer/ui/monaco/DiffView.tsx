import { queryOptions, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Pane } from '#renderer/ui/layout.tsx';
import { Boundary, Loaded } from '#renderer/ui/states.tsx';
import styles from './diff.module.css';
import type { DiffProps } from './types.ts';

/** A query, since React shows a `lazy` part 300 ms late even when its code is there. */
export const editorQuery = queryOptions({
  queryKey: ['editor'],
  queryFn: () => import('./MonacoDiff.tsx'),
  staleTime: 'static',
  gcTime: Number.POSITIVE_INFINITY,
});

/** A highlighted diff that fills its parent: side by side where there is room, else in one column. */
export function DiffView(props: DiffProps): ReactNode {
  const { original, modified } = props;
  return (
    <Pane className={styles.frame}>
      <div className={styles.legend}>
        <span className="truncate" title={original.label}>
          <b className={styles.removed}>−</b>
          {original.label}
        </span>
        <span className="truncate" title={modified.label}>
          <b className={styles.added}>+</b>
          {modified.label}
        </span>
      </div>
      <Boundary>
        <Loaded query={useQuery(editorQuery)}>{({ MonacoDiff }) => <MonacoDiff {...props} />}</Loaded>
      </Boundary>
    </Pane>
  );
}
