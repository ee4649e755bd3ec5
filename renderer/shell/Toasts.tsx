import { CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { closeToast, useToasts } from '#renderer/state/toasts.ts';
import { Button } from '#renderer/ui/index.ts';
import styles from './App.module.css';

export function Toasts(): ReactNode {
  const toasts = useToasts();
  return (
    <div role="status" className={styles.toasts}>
      {toasts.map(({ id, message, tone, action }) => (
        <div key={id} className={styles.toast} data-tone={tone}>
          {tone === 'danger' && <CircleAlert size={14} color="var(--danger)" />}
          <span>{message}</span>
          {action && (
            <Button
              onClick={() => {
                closeToast(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <Button variant="ghost" icon={X} aria-label="Close this message" onClick={() => closeToast(id)} />
        </div>
      ))}
    </div>
  );
}
