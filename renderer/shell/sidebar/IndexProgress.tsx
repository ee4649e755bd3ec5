import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { Dialog, Notice } from '#renderer/ui/index.ts';
import { formatPercent, plural } from '#shared/format.ts';
import styles from './Sidebar.module.css';

export function IndexProgress(): ReactNode {
  const { phase = 'idle', done = 0, total = 0, problems = [] } = useApi('sessions.status', {}).data ?? {};
  const sessions = useApi('sessions.list', {}).data;
  const [open, setOpen] = useState(false);
  const share = total > 0 ? done / total : 0;
  const labels = {
    indexing: `Indexing ${formatPercent(share)}`,
    analysing: `Analysing ${formatPercent(share)}`,
    idle: sessions && plural(sessions.length, 'session'),
  };
  return (
    <div className={styles.status}>
      {phase !== 'idle' && <span className={styles.progress} style={{ width: `${share * 100}%` }} />}
      <span className="truncate numeric">{labels[phase]}</span>
      {problems.length > 0 && (
        <button type="button" className={styles.warnings} onClick={() => setOpen(true)}>
          <TriangleAlert size={12} />
          {plural(problems.length, 'problem')}
        </button>
      )}
      {open && (
        <Dialog title="Problems while indexing" width={640} onClose={() => setOpen(false)}>
          {problems.map((problem) => (
            <Notice key={problem} tone="warning">
              {problem}
            </Notice>
          ))}
        </Dialog>
      )}
    </div>
  );
}
