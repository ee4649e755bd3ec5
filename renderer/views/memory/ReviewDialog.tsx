import { type FormEvent, type ReactNode, useId } from 'react';
import { useAction } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { errorMessage } from '#renderer/state/toasts.ts';
import { Button, Dialog, Notice } from '#renderer/ui/index.ts';
import type { NoteSummary, Review } from '#shared/memory/types.ts';
import styles from './memory.module.css';

export function ReviewDialog({
  session,
  note,
  onClose,
}: SessionProps & { note: NoteSummary; onClose(): void }): ReactNode {
  const form = useId();
  const action = useAction('memory.review');
  const { review } = note;
  const save = (next: Review | null): void =>
    action.mutate({ session, note: note.path, review: next }, { onSuccess: onClose });

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const field = (name: string): string => String(fields.get(name)).trim();
    const basis = field('basis')
      .split(/\s*\n\s*/)
      .filter(Boolean);
    save({
      owner: field('owner'),
      scope: field('scope'),
      basis,
      invalidation: field('invalidation'),
      expires: field('expires') || null,
    });
  }

  const actions = (
    <>
      {review && <Button onClick={() => save(null)}>Remove</Button>}
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form}>
        Save as reviewed
      </Button>
    </>
  );
  return (
    <Dialog title={`Owner and basis of ${note.name}`} actions={actions} onClose={onClose}>
      <form id={form} className={styles.form} onSubmit={submit}>
        <label className={styles.field}>
          Owner
          <input name="owner" data-autofocus defaultValue={review?.owner} placeholder="Who answers for it" />
        </label>
        <label className={styles.field}>
          Scope
          <input name="scope" defaultValue={review?.scope} placeholder="Where it applies" />
        </label>
        <label className={styles.field}>
          Basis: files of the repository, one a line
          <textarea
            name="basis"
            className="mono"
            rows={3}
            defaultValue={review?.basis.join('\n')}
            placeholder={'package.json#packageManager\nMakefile'}
          />
        </label>
        <label className={styles.field}>
          It is wrong if
          <input name="invalidation" defaultValue={review?.invalidation} placeholder="We change package manager" />
        </label>
        <label className={styles.field}>
          Expires
          <input name="expires" type="date" defaultValue={review?.expires ?? ''} />
        </label>
      </form>
      {action.error !== null && <Notice tone="danger">{errorMessage(action.error)}</Notice>}
      <p className="muted">
        When its basis changes or it expires, the note needs review. This is kept in the archive; the note is not
        changed.
      </p>
    </Dialog>
  );
}
