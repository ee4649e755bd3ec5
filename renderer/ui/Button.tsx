import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './controls.module.css';
import { Tooltip } from './Tooltip.tsx';

type ButtonProps = ComponentProps<'button'> & {
  variant?: 'plain' | 'primary' | 'ghost' | 'danger';
  icon?: LucideIcon;
};

/** With `aria-pressed` it is a toggle. */
export function Button({ variant = 'plain', icon: Icon, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={clsx(styles.button, className)} data-variant={variant} {...rest}>
      {Icon && <Icon size={14} />}
      {children}
    </button>
  );
}

type IconButtonProps = ButtonProps & { icon: LucideIcon; label: string; keys?: string };

export function IconButton({ label, keys, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label} keys={keys}>
      <Button variant="ghost" className={clsx(styles.icon, className)} aria-label={label} {...rest} />
    </Tooltip>
  );
}

/** An action that reads as part of a sentence. It does not also click the row that holds it. */
export function LinkButton({ className, onClick, ...rest }: ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      className={clsx(styles.link, className)}
      onClick={(event) => {
        event.stopPropagation();
        onClick?.(event);
      }}
      {...rest}
    />
  );
}
