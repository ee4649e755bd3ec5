import { FilePlus, FileText, Share, ShieldCheck, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useParam } from '#renderer/state/navigation.ts';
import {
  Button,
  confirm,
  Empty,
  IconButton,
  Loaded,
  Loading,
  Pane,
  Scroll,
  Segmented,
  Spacer,
  Toolbar,
} from '#renderer/ui/index.ts';
import type { DraftOutline, DraftSummary } from '#shared/api/report.ts';
import { plural } from '#shared/format.ts';
import { Editor } from './Editor.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { Page } from './Page.tsx';
import styles from './report.module.css';
import { useReportSession } from './use-report-session.ts';
import { VerifyDialog } from './VerifyDialog.tsx';

const SIDES = [
  { value: 'edit', label: 'Edit' },
  { value: 'read', label: 'Read' },
] as const;

type Side = (typeof SIDES)[number]['value'];

/** Side by side where there is room, and otherwise one side at a time. */
function Workbench({ draft, side }: { draft: DraftOutline; side: Side }): ReactNode {
  const preview = useApi('report.preview', { draft: draft.id }, { keepPrevious: false });
  const [visited, setVisited] = useState<number | null>(null);
  return (
    <div className={styles.workbench} data-side={side}>
      <Editor draft={draft} onVisit={setVisited} />
      <Scroll label="The report as it will be exported" className={styles.reader}>
        <Loaded query={preview} label="Redacting">
          {({ html }) => <Page html={html} exhibit={visited} />}
        </Loaded>
      </Scroll>
    </div>
  );
}

function DraftPicker({ drafts, current }: { drafts: DraftSummary[]; current: DraftSummary }): ReactNode {
  const open = useAction('report.update');
  const create = useAction('report.create');
  const remove = useAction('report.delete');
  const discard = async (): Promise<void> => {
    const body = `“${current.title}” is deleted with its notes. Exported files stay.`;
    if (await confirm({ title: 'Delete this draft?', body, action: 'Delete', danger: true }))
      remove.mutate({ draft: current.id });
  };
  // In a fixed order, or the arrow keys would only swap the latest two.
  const listed = drafts.toSorted((a, b) => a.title.localeCompare(b.title) || a.id.localeCompare(b.id));
  return (
    <>
      <select
        aria-label="Current draft"
        className={styles.picker}
        value={current.id}
        onChange={({ target }) => open.mutate({ draft: target.value })}
      >
        {listed.map(({ id, title, pins }) => (
          <option key={id} value={id}>
            {title || 'Untitled'} ({plural(pins.length, 'exhibit')})
          </option>
        ))}
      </select>
      <IconButton icon={FilePlus} label="New empty draft" onClick={() => create.mutate({})} />
      <IconButton icon={Trash2} label="Delete this draft" onClick={discard} />
    </>
  );
}

function Drafts({ session, drafts }: SessionProps & { drafts: DraftSummary[] }): ReactNode {
  const [current] = drafts;
  const outline = useApi('report.draft', current ? { draft: current.id } : null, { keepPrevious: false });
  const reporting = useReportSession(session);
  const [side, setSide] = useParam<Side>('report.side', 'edit');
  const [dialog, setDialog] = useState<'export' | 'verify' | null>(null);
  const close = (): void => setDialog(null);
  useCommands([
    { id: 'report.verify', title: 'Verify a report', group: 'Report', run: () => setDialog('verify') },
    ...(current
      ? [
          {
            id: 'report.export',
            title: 'Export the report',
            group: 'Report',
            keys: 'Mod+E',
            run: () => setDialog('export'),
          },
        ]
      : []),
  ]);
  const reportButton = (
    <Button variant={current ? 'plain' : 'primary'} icon={FileText} disabled={reporting.busy} onClick={reporting.run}>
      Report this session
    </Button>
  );
  const verify = { icon: ShieldCheck, onClick: () => setDialog('verify') };
  return (
    <Pane className={styles.view}>
      {current && (
        <Toolbar>
          <DraftPicker drafts={drafts} current={current} />
          {reportButton}
          <Spacer />
          <span className={styles.sides}>
            <Segmented label="Show" value={side} options={SIDES} onChange={setSide} />
          </span>
          <IconButton label="Verify a report" {...verify} />
          <Button variant="primary" icon={Share} onClick={() => setDialog('export')}>
            Export…
          </Button>
        </Toolbar>
      )}
      {reporting.busy ? (
        <Loading label="Gathering the evidence" />
      ) : current ? (
        <Loaded query={outline}>{(draft) => draft && <Workbench key={draft.id} draft={draft} side={side} />}</Loaded>
      ) : (
        <Empty
          icon={FileText}
          title="Show a colleague what happened"
          actions={
            <>
              {reportButton}
              <Button {...verify}>Verify a report</Button>
            </>
          }
        >
          A report holds only the evidence that you pin, with secrets redacted, in a form that its reader can check.
          Start from this session's findings, or pin a finding, event, diff or chart in any view.
        </Empty>
      )}
      {dialog === 'export' && outline.data && <ExportDialog draft={outline.data} onClose={close} />}
      {dialog === 'verify' && <VerifyDialog onClose={close} />}
    </Pane>
  );
}

export function ReportView({ session }: SessionProps): ReactNode {
  return (
    <Loaded query={useApi('report.drafts', {})}>{(drafts) => <Drafts session={session} drafts={drafts} />}</Loaded>
  );
}
