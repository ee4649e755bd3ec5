import { Content, Portal, Root, Trigger } from '@radix-ui/react-tooltip';
import type { ReactElement, ReactNode } from 'react';
import { desktop } from '#renderer/platform/index.ts';
import styles from './controls.module.css';

const MAC = desktop.platform === 'mac';

const KEY_NAMES: Record<string, string> = {
  Mod: MAC ? '⌘' : 'Ctrl',
  Alt: MAC ? '⌥' : 'Alt',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};

/** A shortcut, written as in `Command.keys`. */
export function Keys({ keys }: { keys: string }): ReactNode {
  return (
    <span className={styles.keys}>
      {keys.split(/(?<=.)\+/).map((key) => (
        <kbd key={key}>{KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key)}</kbd>
      ))}
    </span>
  );
}

interface TooltipProps {
  content: ReactNode;
  keys?: string;
  children: ReactElement;
}

export function Tooltip({ content, keys, children }: TooltipProps): ReactNode {
  return (
    <Root>
      <Trigger asChild>{children}</Trigger>
      <Portal>
        <Content className={styles.tooltip} side="bottom" sideOffset={6} collisionPadding={8}>
          {content}
          {keys && <Keys keys={keys} />}
        </Content>
      </Portal>
    </Root>
  );
}
