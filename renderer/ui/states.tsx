import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import { CircleAlert, Inbox, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { errorMessage } from '#renderer/state/toasts.ts';
import { Button } from './Button.tsx';
import styles from './layout.module.css';
import { Inline } from './layout.tsx';

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  /** Why there is nothing, or what would put something here. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function Empty({ icon: Icon = Inbox, title, children, actions }: EmptyProps): ReactNode {
  return (
    <div className={styles.state}>
      <span className={styles.emblem}>
        <Icon size={18} />
      </span>
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {actions && <Inline>{actions}</Inline>}
    </div>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle size={14} className={styles.spinner} />;
}

export function Loading({ label = 'Loading' }: { label?: string }): ReactNode {
  return (
    <div role="status" aria-busy className={clsx(styles.state, styles.loading)}>
      <Spinner />
      {label}…
    </div>
  );
}

export function ErrorState({ error, retry }: { error: unknown; retry?: () => void }): ReactNode {
  return (
    <div role="alert" className={styles.pane}>
      <Empty
        icon={CircleAlert}
        title="This could not be shown"
        actions={retry && <Button onClick={() => retry()}>Try again</Button>}
      >
        {errorMessage(error)}
      </Empty>
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** What is being waited for. */
  label?: string;
  children(data: Data): ReactNode;
}

/** Shows a query's loading or error state until it has data. */
export function Loaded<Data>({ query, label, children }: LoadedProps<Data>): ReactNode {
  if (query.error) return <ErrorState error={query.error} retry={query.refetch} />;
  return query.data === undefined ? <Loading label={label} /> : children(query.data);
}

/** Keeps a part's failure from taking the window with it. A new `resetKey` tries again. */
export function Boundary({ resetKey, children }: { resetKey?: string; children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary
      resetKeys={[resetKey]}
      fallbackRender={({ error, resetErrorBoundary }) => <ErrorState error={error} retry={resetErrorBoundary} />}
    >
      {children}
    </ErrorBoundary>
  );
}
