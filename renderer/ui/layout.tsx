import clsx from 'clsx';
import { type ComponentProps, Fragment, type ReactNode } from 'react';
import styles from './layout.module.css';

/** A column that fills its parent: a view's root. */
export function Pane({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx(styles.pane, className)} {...rest} />;
}

/** A padded column that scrolls, by keyboard too. */
export function Scroll({ label, className, ...rest }: ComponentProps<'section'> & { label: string }): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
  return <section tabIndex={0} aria-label={label} className={clsx(styles.scroll, className)} {...rest} />;
}

export function Toolbar({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx(styles.toolbar, className)} {...rest} />;
}

/** Pushes what follows it to the far end. */
export function Spacer(): ReactNode {
  return <span className={styles.spacer} />;
}

/** A row of small things that wraps. */
export function Inline({ className, ...rest }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx(styles.inline, className)} {...rest} />;
}

interface SectionProps {
  title: ReactNode;
  /** Quiet text after the title. */
  hint?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, hint, actions, children }: SectionProps): ReactNode {
  return (
    <section className={styles.section}>
      <header>
        <h2>{title}</h2>
        {hint && <span className="muted small">{hint}</span>}
        <Spacer />
        {actions}
      </header>
      {children}
    </section>
  );
}

/** Names and values in two columns. Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className={styles.facts}>
      {Object.entries(facts).map(
        ([name, value]) =>
          (value || value === 0) && (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

/** A headline figure. */
export function Stat({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={styles.stat}>
      <strong className="numeric">{children}</strong>
      <span className="muted">{label}</span>
    </div>
  );
}
