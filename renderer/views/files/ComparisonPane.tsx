import { CircleCheck, CircleHelp, FileDiff, FileX } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Badge, DiffView, Pane, Scroll, Section, TextBlock } from '#renderer/ui/index.ts';
import { PinButton } from '#renderer/views/report/PinButton.tsx';
import type { ComparedSide, Comparison } from '#shared/files/results.ts';
import { formatTime } from '#shared/format.ts';
import styles from './files.module.css';

const STATUS = {
  same: { tone: 'success', icon: CircleCheck },
  changed: { tone: 'accent', icon: FileDiff },
  missing: { tone: 'neutral', icon: FileX },
  unverified: { tone: 'neutral', icon: CircleHelp },
} as const;

const sideLabel = ({ version: { label, origin, time } }: ComparedSide): string =>
  origin === 'today' ? label : `${label} · ${formatTime(time)}`;

function diffSide(side: ComparedSide, hatched: boolean): ComponentProps<typeof DiffView>['original'] {
  const { text, lineNumbers } = side;
  const unseen = lineNumbers?.flatMap((number, at) => (number === null ? [[at + 1, at + 1] as const] : []));
  return { label: sideLabel(side), text, lineNumbers: lineNumbers ?? undefined, unseen: hatched ? unseen : undefined };
}

interface ComparisonPaneProps {
  session: string;
  comparison: Comparison;
  /** Controls that take the place of the outcome's sentence. */
  lead?: ReactNode;
  /** Buttons beside the outcome. */
  children?: ReactNode;
}

/** The outcome in words, then the diff, or the one text that there is. */
export function ComparisonPane({ session, comparison, lead, children }: ComparisonPaneProps): ReactNode {
  const { path, status, message, left, right, unseen } = comparison;
  const badge = <Badge {...STATUS[status]}>{status}</Badge>;
  const plain = unseen.length === 0 && (status === 'same' || status === 'changed');
  const only = left ?? right;
  const neverSeen = right?.version.extent === 'whole';
  return (
    <Pane>
      <div className={styles.outcome}>
        {lead}
        {lead && badge}
        {!(lead && plain) && (
          <p role="status" className={lead ? styles.remark : undefined}>
            {!lead && badge} {message}
          </p>
        )}
        {children}
        {left && right && (
          <PinButton pin={{ type: 'diff', session, path, left: left.version.id, right: right.version.id }} />
        )}
      </div>
      {left && right ? (
        <DiffView path={path} original={diffSide(left, neverSeen)} modified={diffSide(right, neverSeen)} />
      ) : (
        only && (
          <Scroll label={only.version.label}>
            <Section title={sideLabel(only)}>
              <TextBlock text={only.text} />
            </Section>
          </Scroll>
        )
      )}
    </Pane>
  );
}
