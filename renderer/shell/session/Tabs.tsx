import type { KeyboardEvent, ReactNode } from 'react';
import styles from './Session.module.css';

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; hint?: string; content: ReactNode }[];
  current: Id;
  onChange(id: Id): void;
}

export function Tabs<Id extends string>({ label, tabs, current, onChange }: TabsProps<Id>): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey) return;
    const position = (tabs.findIndex(({ id }) => id === current) + step + tabs.length) % tabs.length;
    const next = event.currentTarget.children[position] as HTMLElement;
    next.focus();
    next.click();
  };
  return (
    <div role="tablist" aria-label={label} className={styles.tabs} onKeyDown={onKeyDown}>
      {tabs.map(({ id, hint, content }) => (
        <button
          key={id}
          type="button"
          role="tab"
          title={hint}
          aria-selected={id === current}
          tabIndex={id === current ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
