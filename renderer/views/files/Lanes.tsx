import { useVirtualizer } from '@tanstack/react-virtual';
import {
  Archive,
  AtSign,
  Bell,
  CircleHelp,
  CircleX,
  Eye,
  FilePen,
  FilePlus,
  FileText,
  GitCommitHorizontal,
  HardDrive,
  type LucideIcon,
  Paperclip,
  ScanLine,
  Terminal,
  TriangleAlert,
} from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { Tooltip, useElementSize } from '#renderer/ui/index.ts';
import type { FileVersion, Lifeline } from '#shared/files/results.ts';
import { formatTime } from '#shared/format.ts';
import { type Choice, markOf } from './choice.ts';
import { columnsOf } from './columns.ts';
import styles from './lifeline.module.css';
import { inspectEvent } from './places.ts';

const ICONS: Record<FileVersion['origin'], LucideIcon> = {
  read: FileText,
  'partial-read': ScanLine,
  mention: AtSign,
  reattachment: Paperclip,
  shell: Terminal,
  reminder: Bell,
  edit: FilePen,
  write: FilePlus,
  unrecorded: CircleHelp,
  original: FileText,
  refusal: CircleX,
  notice: Bell,
  backup: Archive,
  commit: GitCommitHorizontal,
  observation: Eye,
  today: HardDrive,
};

const COLUMN = { narrowest: 50, widest: 120 };

export function versionName({ revision, label, time, agent, abandoned, side, origin }: FileVersion): string {
  const whose = side === 'model' && agent !== null && 'subagent';
  return [revision && `v${revision}`, label, whose, abandoned && 'rewound', origin !== 'today' && formatTime(time)]
    .filter(Boolean)
    .join(' · ');
}

interface LanesProps {
  lifeline: Lifeline;
  choice: Choice;
  playhead: number | null;
  onChoose(side: 'left' | 'right', id: string): void;
}

function Mark({
  version,
  choice,
  playhead,
  onChoose,
}: Omit<LanesProps, 'lifeline'> & { version: FileVersion }): ReactNode {
  const { id, side, origin, revision, extent, dropped, abandoned, agent } = version;
  const Icon = ICONS[origin];
  const sign = id === markOf(choice.left) ? '−' : id === choice.right ? '+' : undefined;
  const gone = dropped !== null && dropped <= (playhead ?? Number.POSITIVE_INFINITY);
  const name = versionName(version) + (gone ? ` · out of the context from request ${dropped + 1}` : '');
  return (
    <Tooltip content={name}>
      <button
        type="button"
        tabIndex={-1}
        className={styles.mark}
        aria-label={name}
        aria-pressed={sign !== undefined}
        data-side={side}
        data-sign={sign}
        data-gone={gone || abandoned || undefined}
        data-subagent={(side === 'model' && agent !== null) || undefined}
        onClick={({ shiftKey }) => onChoose((side === 'model') === shiftKey ? 'right' : 'left', id)}
      >
        <Icon size={12} />
        {revision ? `v${revision}` : extent === 'absent' ? '∅' : '?'}
      </button>
    </Tooltip>
  );
}

/** What the model held above what was on disk. The two lists under it are the way by keyboard. */
export function Lanes({ lifeline, ...props }: LanesProps): ReactNode {
  const { columns, hatches } = useMemo(() => columnsOf(lifeline), [lifeline]);
  const [frame, size] = useElementSize();
  const scroller = useRef<HTMLElement>(null);
  const width = Math.max(COLUMN.narrowest, Math.min(COLUMN.widest, Math.floor(size.width / columns.length)));
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => width,
    overscan: 4,
    useFlushSync: false,
  });
  const chosen = columns.findIndex(({ model, disk }) => [model?.id, disk?.id].includes(markOf(props.choice.left)));
  useEffect(() => virtualizer.measure(), [virtualizer, width]);
  useEffect(() => {
    if (chosen >= 0) virtualizer.scrollToIndex(chosen, { align: 'center' });
  }, [virtualizer, chosen, width]);

  const range = (from: number, to: number): CSSProperties => ({
    left: (from + 0.5) * width,
    width: (to - from) * width,
  });
  const { playhead } = props;
  const carried =
    playhead === null ? null : columns.findLastIndex(({ position, use }) => position < playhead + (use ? 0 : 1)) + 1;
  return (
    <div className={styles.lanes}>
      <div className={styles.names}>
        <span>Model</span>
        <span>Disk</span>
      </div>
      <div ref={frame} className={styles.frame}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus */}
        <section ref={scroller} tabIndex={0} aria-label={`Lifeline of ${lifeline.name}`} className={styles.scroller}>
          <div className={styles.track} style={{ width: columns.length * width }}>
            {hatches.flatMap(({ after, by, until }, at) => [
              <span key={`maybe${at}`} className={styles.maybe} style={range(after, by)} />,
              <span key={`stale${at}`} className={styles.stale} style={range(by, until)} />,
            ])}
            {carried !== null && <span className={styles.playhead} style={{ left: carried * width }} />}
            {virtualizer.getVirtualItems().map(({ index }) => {
              const { model, disk, use } = columns[index] ?? {};
              return (
                <div key={index} className={styles.column} style={{ left: index * width, width }}>
                  {model && <Mark version={model} {...props} />}
                  {use?.event && (
                    <Tooltip content={`Relied on the old copy · ${formatTime(use.time)}`}>
                      <button
                        type="button"
                        tabIndex={-1}
                        aria-label="Relied on the old copy"
                        className={styles.mark}
                        data-side="model"
                        data-use
                        onClick={() => use.event && inspectEvent(use.event)}
                      >
                        <TriangleAlert size={13} />
                      </button>
                    </Tooltip>
                  )}
                  {disk && <Mark version={disk} {...props} />}
                </div>
              );
            })}
          </div>
        </section>
      </div>
    </div>
  );
}
