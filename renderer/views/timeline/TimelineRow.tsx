import clsx from 'clsx';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type CSSProperties, type MouseEvent, memo, type ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { EventProps, SessionProps } from '#renderer/state/feature.ts';
import { go, openFinding, useRoute } from '#renderer/state/navigation.ts';
import { DiffLines } from '#renderer/ui/InlineDiff.tsx';
import {
  Badge,
  EvidenceBadge,
  FINDING_LABELS,
  KindIcon,
  kindLabel,
  LinkButton,
  Markdown,
  Marked,
  PathText,
} from '#renderer/ui/index.ts';
import type { Finding } from '#shared/findings/finding.ts';
import { formatDateTime, formatDuration, formatTime } from '#shared/format.ts';
import { literalPattern } from '#shared/timeline/matches.ts';
import type { EventInfo, EventRow, Row } from '#shared/timeline/types.ts';
import { baseName, isMemoryPath } from '#shared/transcript/paths.ts';
import { isOpen, toggleRow } from './shape.ts';
import styles from './timeline.module.css';

interface RowProps<Shown = Row> extends SessionProps {
  row: Shown;
  mark?: string;
  finding?: Finding;
}

function nameOf({ kind, name, path }: EventInfo): string {
  if (kind === 'tool' && name) return name.replace(/^mcp__(.+?)__/, '$1 · ');
  if (kind === 'instructions' && (name === 'relevant_memories' || (path && isMemoryPath(path)))) return 'Memory loaded';
  return name === 'microcompact_boundary' ? 'Results cleared' : kindLabel(kind);
}

/** Folding a row does not also select it. */
const toggler =
  (session: string, row: Row) =>
  (click: MouseEvent): void => {
    click.stopPropagation();
    toggleRow(session, row);
  };

function Time({ time }: { time: number | null }): ReactNode {
  return (
    <span className={styles.time} title={formatDateTime(time)}>
      {time !== null && formatTime(time)}
    </span>
  );
}

const showsPicture = ({ kind, label, path = '', result }: EventInfo): boolean =>
  kind === 'image'
    ? label.startsWith('image/')
    : kind === 'read' && !!result && /\.(?:png|jpe?g|gif|webp)$/i.test(path);

function Picture({ session, event }: EventProps): ReactNode {
  const shown = { session, event: event.result ?? event.id };
  const [picture] = useApi('timeline.event', shown, { keepPrevious: false }).data?.pictures ?? [];
  return <div className={styles.picture}>{picture && <img src={picture} alt="As the model was sent it" />}</div>;
}

function Disclosure({ session, row }: RowProps): ReactNode {
  const open = isOpen(row);
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <span className={styles.disclosure}>
      {open !== undefined && (
        <button
          type="button"
          tabIndex={-1}
          aria-expanded={open}
          aria-label={open ? 'Fold' : 'Unfold'}
          onClick={toggler(session, row)}
        >
          <Chevron size={14} />
        </button>
      )}
    </span>
  );
}

function Marks({ row: { event, failed }, finding }: RowProps<EventRow>): ReactNode {
  return (
    <>
      {finding && (
        <LinkButton tabIndex={-1} className={styles.finding} title={finding.title} onClick={() => openFinding(finding)}>
          <Badge tone={finding.severity === 'warning' ? 'warning' : 'neutral'}>{FINDING_LABELS[finding.kind]}</Badge>
        </LinkButton>
      )}
      {failed && event.kind !== 'error' && event.kind !== 'damaged' && <Badge tone="danger">failed</Badge>}
      {event.kind === 'prompt' && event.name?.startsWith('queue') && (
        <Badge title="Typed while the model was working">mid-turn</Badge>
      )}
      {event.abandoned && <Badge title="On a branch that was rewound or rewritten">abandoned</Badge>}
    </>
  );
}

/** A prompt or a reply. */
function Speech(props: RowProps<EventRow>): ReactNode {
  const { row, mark } = props;
  const { text = '', clipped } = row.body ?? {};
  const markdown = row.event.kind === 'reply' && !(mark && literalPattern(mark).test(text));
  return (
    <div className={styles.speech}>
      <div className={styles.marks}>
        {row.pause && <span className="muted small">{formatDuration(row.pause)} later</span>}
        <Marks {...props} />
      </div>
      <span className="visually-hidden">{kindLabel(row.event.kind)}</span>
      {markdown ? (
        <Markdown text={text} />
      ) : (
        <div className={styles.verbatim}>
          <Marked text={text} mark={mark} />
        </div>
      )}
      {clipped && <span className="muted small">… the inspector has the rest</span>}
    </div>
  );
}

function Step(props: RowProps<EventRow>): ReactNode {
  const { session, row, mark } = props;
  const { event, line, outcome, agent, diff, body } = row;
  const detail = line || (event.kind === 'thinking' ? 'text not recorded' : event.name);
  return (
    <>
      <div className={styles.line}>
        <span className={styles.name}>{nameOf(event)}</span>
        {event.kind === 'reminder' && event.name && (
          <span className={styles.type}>{event.name.replaceAll('_', ' ')}</span>
        )}
        {agent?.type && <Badge>{agent.type}</Badge>}
        {event.kind === 'damaged' && <span className="numeric">line {event.source.line}</span>}
        {event.path === undefined ? (
          <span className={clsx('truncate', event.kind === 'command' || event.kind === 'tool' ? 'mono' : 'muted')}>
            <Marked text={detail ?? ''} mark={mark} />
          </span>
        ) : (
          <PathText path={line} mark={mark} />
        )}
        <span className={clsx(styles.outcome, outcome?.startsWith('→') && 'truncate')}>{outcome}</span>
        {event.kind === 'compaction' && (
          <LinkButton
            tabIndex={-1}
            className={styles.finding}
            onClick={() => go({ view: 'compaction', selection: { kind: 'event', id: event.id } })}
          >
            What was dropped?
          </LinkButton>
        )}
        <Marks {...props} />
      </div>
      {diff && diff.length > 0 && (
        <div className={styles.attached}>
          <DiffLines lines={diff} mark={mark} />
        </div>
      )}
      {body && (
        <pre className={clsx(styles.attached, styles.failure)}>
          <Marked text={body.text + (body.clipped ? ' …' : '')} mark={mark} />
        </pre>
      )}
      {!row.failed && showsPicture(event) && <Picture session={session} event={event} />}
    </>
  );
}

function EventLine(props: RowProps<EventRow>): ReactNode {
  const { row, mark } = props;
  const { event, depth, body, failed, match } = row;
  const underPlayhead = useRoute(({ at }) => at !== null && at === event.response);
  return (
    <div
      className={styles.row}
      style={{ '--depth': depth } as CSSProperties}
      data-kind={event.kind}
      data-abandoned={event.abandoned}
      data-sent={event.sent || failed || event.kind === 'compaction'}
      data-playhead={underPlayhead}
      data-event-id={event.id}
    >
      <Time time={event.time} />
      <span className={styles.rails} />
      <Disclosure {...props} />
      <KindIcon kind={event.kind} />
      <div className={styles.content}>
        {body && !failed ? <Speech {...props} /> : <Step {...props} />}
        {match && (
          <div className={clsx(styles.attached, 'truncate mono muted')}>
            <Marked text={match} mark={mark} />
          </div>
        )}
      </div>
    </div>
  );
}

export const TimelineRow = memo((props: RowProps): ReactNode => {
  const { session, row } = props;
  if (row.type === 'event') return <EventLine {...props} row={row} />;
  return (
    <div className={styles.row}>
      <Time time={row.type === 'observed' ? row.change.time : null} />
      <span className={styles.disclosure} />
      {row.type === 'fold' ? (
        <button
          type="button"
          tabIndex={-1}
          className={clsx(styles.fold, 'truncate')}
          title="Unfold this turn"
          onClick={toggler(session, row)}
        >
          {row.summary}
        </button>
      ) : (
        <>
          <KindIcon kind="memory-write" />
          <div className={clsx(styles.content, styles.line)}>
            <span className={styles.name}>{kindLabel('memory-write')}</span>
            <span className="truncate mono">{baseName(row.change.path)}</span>
            <span className={clsx(styles.outcome, 'truncate')}>{row.change.change}, with no recorded write</span>
            <EvidenceBadge evidence="inferred" />
          </div>
        </>
      )}
    </div>
  );
});
