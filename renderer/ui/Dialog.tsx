import { X } from 'lucide-react';
import { type CSSProperties, type ReactNode, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { Button } from './Button.tsx';
import styles from './Dialog.module.css';
import { Scroll } from './layout.tsx';

interface ModalProps {
  title: string;
  width?: number;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. The focus starts on the element marked `data-autofocus`, if there is one. */
export function Modal({ title, width = 480, onClose, children }: ModalProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    (dialog?.querySelector<HTMLElement>('[data-autofocus]') ?? dialog?.querySelector('section'))?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-label={title}
      closedby="any"
      className={styles.modal}
      style={{ '--width': `${width}px` } as CSSProperties}
      onCancel={onClose}
    >
      {children}
    </dialog>
  );
}

export function Dialog({ actions, children, ...modal }: ModalProps & { actions?: ReactNode }): ReactNode {
  return (
    <Modal {...modal}>
      <div className={styles.header}>
        <h2>{modal.title}</h2>
        <Button variant="ghost" icon={X} aria-label="Close" onClick={modal.onClose} />
      </div>
      <Scroll label={`${modal.title}: content`} className={styles.body}>
        {children}
      </Scroll>
      {actions && <div className={styles.footer}>{actions}</div>}
    </Modal>
  );
}

interface Question {
  title: string;
  body: ReactNode;
  /** The verb on the button that agrees. */
  action: string;
  danger?: boolean;
}

const useQuestion = create<(Question & { answer(agreed: boolean): void }) | null>(() => null);

export async function confirm(question: Question): Promise<boolean> {
  const agreed = await new Promise<boolean>((answer) => useQuestion.setState({ ...question, answer }, true));
  useQuestion.setState(null, true);
  return agreed;
}

/** Where `confirm` asks. */
export function Confirmation(): ReactNode {
  const question = useQuestion();
  if (!question) return null;
  const { title, body, action, danger, answer } = question;
  const actions = (
    <>
      <Button data-autofocus onClick={() => answer(false)}>
        Cancel
      </Button>
      <Button type="submit" form="confirmation" variant={danger ? 'danger' : 'primary'}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={() => answer(false)}>
      <form
        id="confirmation"
        className={styles.question}
        onSubmit={(event) => {
          event.preventDefault();
          answer(true);
        }}
      >
        {body}
      </form>
    </Dialog>
  );
}
