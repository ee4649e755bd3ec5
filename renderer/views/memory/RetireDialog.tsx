import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { Button, Dialog, InlineDiff, Loaded, Notice, Segmented } from '#renderer/ui/index.ts';
import { contentLines } from '#shared/memory/markdown.ts';
import { type NoteSummary, TODAY } from '#shared/memory/types.ts';
import { baseName } from '#shared/transcript/paths.ts';
import styles from './memory.module.css';

const WAYS = [
  { value: 'remove', label: 'Take it out' },
  { value: 'reword', label: 'Make it conditional' },
] as const;

interface RetireDialogProps extends SessionProps {
  note: NoteSummary;
  line?: number;
  onClose(): void;
}

export function RetireDialog({ session, note, line: given, onClose }: RetireDialogProps): ReactNode {
  const index = useApi('memory.text', note.isIndex ? { session, note: note.path, version: TODAY } : null).data;
  const lines = contentLines(index ?? '').filter(({ text }) => text.trim());
  const [chosen, choose] = useState(given);
  const line = chosen ?? lines[0]?.number;
  const [way, setWay] = useState<(typeof WAYS)[number]['value']>('remove');
  const [typed, setTyped] = useState<string | null>(null);
  const retire = useAction('memory.retire');
  const subject = { session, note: note.path, line };
  const idle = retire.isSuccess || (note.isIndex && line === undefined);
  const removal = useApi('memory.planRetire', idle ? null : subject);
  const wording = typed ?? removal.data?.suggestion ?? '';
  const request = { ...subject, replacement: way === 'reword' ? wording.trim() : undefined };
  const blank = request.replacement === '';
  const plan = useApi('memory.planRetire', blank || idle ? null : request);
  const ready = plan.data && !plan.isPlaceholderData && !plan.data.refusal && !retire.isPending ? plan.data : undefined;
  const actions = (
    <>
      <Button data-autofocus onClick={onClose}>
        Cancel
      </Button>
      <Button
        variant="primary"
        disabled={!ready}
        onClick={() =>
          ready &&
          retire.mutate({ ...request, token: ready.token }, { onSuccess: onClose, onError: () => plan.refetch() })
        }
      >
        {way === 'remove' ? 'Retire' : 'Reword'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={line ? `Retire line ${line} of ${note.name}` : `Retire ${note.name}`}
      width={640}
      actions={actions}
      onClose={onClose}
    >
      {note.isIndex && (
        <label className={styles.field}>
          Line
          <select value={line} onChange={(event) => choose(Number(event.target.value))}>
            {lines.map(({ number, text }) => (
              <option key={number} value={number}>{`${number}: ${text.slice(0, 120)}`}</option>
            ))}
          </select>
        </label>
      )}
      <div>
        <Segmented label="How" value={way} options={WAYS} onChange={(next) => setWay(next)} />
      </div>
      {way === 'reword' && (
        <label className={styles.field}>
          New wording
          <textarea
            rows={Math.min(10, wording.split('\n').length + 2)}
            value={wording}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
      )}
      {!blank && !idle && (
        <Loaded query={plan}>
          {({ changes, refusal }) => (
            <>
              {refusal && (
                <Notice tone="warning" action={<Button onClick={() => plan.refetch()}>Check again</Button>}>
                  {refusal}
                </Notice>
              )}
              {changes.map(({ path, before, after }) => (
                <div key={path} className={styles.stack}>
                  <span title={path}>
                    {after === null ? 'Delete' : 'Change'} <strong>{baseName(path)}</strong>
                  </span>
                  <InlineDiff before={before} after={after ?? ''} context={1} />
                </div>
              ))}
            </>
          )}
        </Loaded>
      )}
      <p className="muted">The archive keeps the old text, and you can undo this.</p>
    </Dialog>
  );
}
