import { useMutation } from '@tanstack/react-query';
import { Copy, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, desktop } from '#renderer/platform/index.ts';
import { useApi } from '#renderer/state/api.ts';
import { copyText, errorMessage, toast } from '#renderer/state/toasts.ts';
import { Button, Dialog, Loaded, Notice, Segmented, Spacer } from '#renderer/ui/index.ts';
import type { DraftOutline, ReportFormat } from '#shared/api/report.ts';
import { Redactions } from './Redactions.tsx';

type Target = ReportFormat | 'pdf';

const FORMATS: { value: Target; label: string }[] = [
  { value: 'html', label: 'HTML' },
  { value: 'pdf', label: 'PDF' },
  { value: 'md', label: 'Markdown' },
  { value: 'json', label: 'JSON' },
];

/** Each resolves to whether the report went anywhere. */
async function save(draft: string, target: Target): Promise<boolean> {
  const { name, mime, content, seal } = await call('report.export', {
    draft,
    format: target === 'pdf' ? 'html' : target,
  });
  const place = await (target === 'pdf'
    ? desktop.savePdf({ name: name.replace(/html$/, 'pdf'), html: content })
    : desktop.saveFile({ name, mime, content }));
  const action = { label: 'Copy its seal', run: () => void copyText(seal, 'the seal') };
  if (place) toast(`Saved ${place}`, target === 'html' || target === 'json' ? { action } : {});
  return place !== null;
}

async function copy(draft: string): Promise<boolean> {
  await copyText((await call('report.export', { draft, format: 'md' })).content, 'the report as Markdown');
  return true;
}

/** The only way out of the window, so every redaction is on show before anything is saved. */
export function ExportDialog({ draft, onClose }: { draft: DraftOutline; onClose(): void }): ReactNode {
  const [target, setTarget] = useState<Target>('html');
  const preview = useApi('report.preview', { draft: draft.id }, { keepPrevious: false });
  const sending = useMutation({
    mutationFn: (send: () => Promise<boolean>) => send(),
    onSuccess: (sent) => sent && onClose(),
  });
  const disabled = !preview.data || sending.isPending;
  const actions = (
    <>
      <Segmented<Target> label="Format" value={target} options={FORMATS} onChange={setTarget} />
      <Spacer />
      <Button icon={Copy} disabled={disabled} onClick={() => sending.mutate(() => copy(draft.id))}>
        Copy as Markdown
      </Button>
      <Button
        variant="primary"
        icon={Download}
        disabled={disabled}
        onClick={() => sending.mutate(() => save(draft.id, target))}
      >
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Review and export" width={760} actions={actions} onClose={onClose}>
      {sending.error && <Notice tone="danger">{errorMessage(sending.error)}</Notice>}
      <Loaded query={preview} label="Redacting">
        {(data) => <Redactions draft={draft} preview={data} />}
      </Loaded>
    </Dialog>
  );
}
