import clsx from 'clsx';
import { type LucideIcon, Search } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId } from 'react';
import styles from './controls.module.css';

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode }[];
  onChange(value: Value): void;
}

export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={styles.segmented}>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

type FilterInputProps = Omit<ComponentProps<'input'>, 'onChange'> & {
  /** Its name and its placeholder. */
  label: string;
  icon?: LucideIcon;
  onChange(value: string): void;
};

/** Down and Enter lead on to the list that is filtered, and so does Esc once there is nothing to clear. */
function leaveForList({ key, nativeEvent, currentTarget: input }: KeyboardEvent<HTMLInputElement>): void {
  const leaves = key === 'Escape' ? input.value === '' : (key === 'ArrowDown' || key === 'Enter') && !input.list;
  if (!leaves || nativeEvent.isComposing) return;
  nativeEvent.preventDefault();
  input.closest('[data-pane]')?.querySelector<HTMLElement>('[role=grid]')?.focus();
}

export function FilterInput({ label, icon: Icon = Search, onChange, className, ...rest }: FilterInputProps): ReactNode {
  return (
    <span className={clsx(styles.filter, className)}>
      <Icon size={13} />
      <input
        type="search"
        onKeyDown={leaveForList}
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </span>
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}
