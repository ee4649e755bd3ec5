import type { ReactNode } from 'react';
import { useCommandList } from '#renderer/state/commands.ts';
import { Dialog, Keys, Section } from '#renderer/ui/index.ts';
import styles from './App.module.css';

const LIST_KEYS = [
  { title: 'Next row (or J)', keys: 'ArrowDown' },
  { title: 'Previous row (or K)', keys: 'ArrowUp' },
  { title: 'First row', keys: 'Home' },
  { title: 'Last row', keys: 'End' },
  { title: 'Open', keys: 'Enter' },
  { title: 'Unfold', keys: 'ArrowRight' },
  { title: 'Fold', keys: 'ArrowLeft' },
].map((shortcut) => ({ ...shortcut, group: 'Lists' }));

export function KeysDialog({ onClose }: { onClose(): void }): ReactNode {
  const shortcuts = [...useCommandList(), ...LIST_KEYS].flatMap(({ keys, ...rest }) => (keys ? { keys, ...rest } : []));
  return (
    <Dialog title="Keyboard shortcuts" width={760} onClose={onClose}>
      <div className={styles.keys}>
        {[...Map.groupBy(shortcuts, ({ group }) => group)].map(([group, members]) => (
          <Section key={group} title={group}>
            {members.map(({ title, keys }) => (
              <div key={title} className={styles.shortcut}>
                <span className="muted">{title}</span>
                <Keys keys={keys} />
              </div>
            ))}
          </Section>
        ))}
      </div>
    </Dialog>
  );
}
