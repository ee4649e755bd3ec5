import { useMutation } from '@tanstack/react-query';
import { Check, CircleHelp, PenLine, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '#renderer/platform/index.ts';
import { errorMessage } from '#renderer/state/toasts.ts';
import { Badge, Dialog, Inline, Loading, Notice } from '#renderer/ui/index.ts';
import { splitAtCode } from '#shared/report/render/wording.ts';
import {
  conclusionOf,
  describeVerdict,
  faultsOf,
  STATUS_LABELS,
  type Verification,
} from '#shared/report/verification.ts';
import styles from './report.module.css';

const BADGES = {
  confirmed: { tone: 'success', icon: Check },
  altered: { tone: 'danger', icon: X },
  unavailable: { tone: 'neutral', icon: CircleHelp },
  attested: { tone: 'neutral', icon: PenLine },
} as const;

function Verdict({ verification }: { verification: Verification }): ReactNode {
  const { ok, exhibits, seal } = verification;
  const tone = ok ? (exhibits.some(({ status }) => status === 'unavailable') ? 'neutral' : 'success') : 'danger';
  return (
    <>
      <Notice tone={tone}>{[conclusionOf(verification), ...faultsOf(verification)].join(' ')}</Notice>
      <ol className={styles.exhibits}>
        {exhibits.map((verdict) => (
          <li key={verdict.number} className={styles.exhibit}>
            <Inline>
              <strong className="small muted">Exhibit {verdict.number}</strong>
              <Badge {...BADGES[verdict.status]}>{STATUS_LABELS[verdict.status]}</Badge>
            </Inline>
            <p>{splitAtCode(verdict.claim).join('')}</p>
            <p className="muted small">{describeVerdict(verdict).join('\n')}</p>
          </li>
        ))}
      </ol>
      {ok && <code className="muted">Seal {seal}</code>}
    </>
  );
}

export function VerifyDialog({ onClose }: { onClose(): void }): ReactNode {
  const checking = useMutation({
    mutationFn: async (file: File) => call('report.verify', { content: await file.text() }),
  });
  return (
    <Dialog title="Verify a report" width={640} onClose={onClose}>
      <p className="muted">
        Checks that an HTML or JSON report is unchanged, and compares its excerpts with the transcripts that you have.
      </p>
      <input
        data-autofocus
        className={styles.file}
        type="file"
        aria-label="The report"
        accept=".html,.htm,.json"
        onChange={({ target }) => target.files?.[0] && checking.mutate(target.files[0])}
      />
      <div aria-live="polite" className={styles.verdict}>
        {checking.isPending && <Loading label="Checking" />}
        {checking.error && <Notice tone="danger">{errorMessage(checking.error)}</Notice>}
        {checking.data && <Verdict verification={checking.data} />}
      </div>
    </Dialog>
  );
}
