import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from 'react';
import styles from './report.module.css';

const PAUSE = 400;

type SavedTextProps = Pick<ComponentProps<'textarea'>, 'placeholder' | 'aria-label'> & {
  /** Read once: give the field a new `key` for another text. */
  initial: string;
  onSave(text: string): void;
};

/** Saves at a pause in typing, and at once when the user leaves. */
export function SavedText({ initial, onSave, ...rest }: SavedTextProps): ReactNode {
  const [text, setText] = useState(initial);
  const unsaved = useRef<(() => void) | null>(null);
  const flush = (): void => {
    unsaved.current?.();
    unsaved.current = null;
  };
  useEffect(() => {
    const timer = setTimeout(flush, PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  useEffect(() => {
    addEventListener('pagehide', flush);
    return () => {
      removeEventListener('pagehide', flush);
      flush();
    };
  }, []);
  return (
    <textarea
      {...rest}
      className={styles.text}
      value={text}
      onBlur={flush}
      onChange={({ target: { value } }) => {
        setText(value);
        unsaved.current = () => onSave(value);
      }}
    />
  );
}
