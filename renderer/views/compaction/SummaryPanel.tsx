import { EyeOff } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo, useRef, useState } from 'react';
import { openEvent, select } from '#renderer/state/navigation.ts';
import {
  Badge,
  EventLink,
  Markdown,
  type RowsHandle,
  Section,
  SourceLink,
  Table,
  VirtualList,
} from '#renderer/ui/index.ts';
import type { Flow, FlowItem, SummaryPassage, TurnCoverage } from '#shared/compaction/types.ts';
import { formatTokens, plural } from '#shared/format.ts';
import { CoverageStrip } from './CoverageStrip.tsx';
import styles from './compaction.module.css';
import { clipped } from './EventTable.tsx';

function Passage({ passage: { text, style, origins }, lit }: { passage: SummaryPassage; lit: boolean }): ReactNode {
  return (
    <div className={styles.passage} data-style={style} data-lit={lit} data-linked={origins.length > 0}>
      {style === 'code' && <pre className="mono">{text}</pre>}
      {style === 'heading' && <strong>{text.replace(/^#+ |\*\*/g, '')}</strong>}
      {style === 'text' && <Markdown text={text.replace(/^[-*] /, '').replace(/^(\d+)\./, '$1\\.')} />}
      {origins.length > 0 && (
        <div className={styles.origins}>
          {origins.map(({ event, label, turn }) => (
            <EventLink key={event} event={event} title={`Turn ${turn}: ${label}`} inspect>
              {label}
            </EventLink>
          ))}
        </div>
      )}
    </div>
  );
}

interface SummaryPanelProps {
  summary: NonNullable<Flow['summary']>;
  turns: TurnCoverage[];
  items: FlowItem[];
  /** The items of the chosen band, whose passages are lit. */
  band: FlowItem[];
}

export function SummaryPanel({ summary: { passages, tokens, at }, turns, items, band }: SummaryPanelProps): ReactNode {
  const list = useRef<RowsHandle>(null);
  const [turn, setTurn] = useState<TurnCoverage | null>(null);
  const [cursor, setCursor] = useState<number | null>(null);
  const rows = useMemo(() => passages.map((passage, position) => ({ passage, position })), [passages]);
  const inBand = useMemo(() => new Set(band.map(({ event }) => event)), [band]);
  const skipped = turns.filter((other) => other.passages.length === 0).length;
  return (
    <div className={styles.summary} style={{ '--passages': passages.length } as CSSProperties}>
      <Section
        title="The summary"
        hint={`${tokens === null ? '' : `${formatTokens(tokens)} tokens · `}links inferred from shared words`}
        actions={<SourceLink source={at.source} event={at.event} inspect />}
      >
        <CoverageStrip items={items} />
        <VirtualList
          ref={list}
          label="Passages of the summary"
          className={styles.passages}
          items={rows}
          rowHeight={44}
          itemKey={({ position }) => String(position)}
          selected={cursor === null ? null : String(cursor)}
          onSelect={({
            passage: {
              origins: [origin],
            },
            position,
          }) => {
            setCursor(position);
            if (origin) select({ kind: 'event', id: origin.event });
          }}
          onOpen={({ passage }) => openEvent((passage.origins[0] ?? at).event)}
        >
          {({ passage, position }) => (
            <Passage
              passage={passage}
              lit={turn?.passages.includes(position) || passage.origins.some(({ event }) => inBand.has(event))}
            />
          )}
        </VirtualList>
      </Section>
      {turns.length > 0 && (
        <Section
          title="Turn by turn"
          hint={skipped ? `It skips ${skipped} of ${plural(turns.length, 'turn')}` : 'It draws on every turn'}
        >
          <Table
            label="Turns that were summarised"
            items={turns}
            maxRows={8}
            itemKey={({ event }) => event}
            selected={turn?.event}
            onSelect={(chosen) => {
              setTurn(chosen);
              if (chosen.passages[0] === undefined) select({ kind: 'event', id: chosen.event });
              else list.current?.scrollTo(chosen.passages[0], 'center');
            }}
            onOpen={({ event }) => openEvent(event)}
            columns={[
              { title: 'Turn', cell: (row) => clipped(`${row.turn} · ${row.label}`) },
              {
                title: 'Tokens',
                width: '62px',
                numeric: true,
                cell: (row) => formatTokens(row.droppedTokens),
                sortBy: (row) => row.droppedTokens,
              },
              {
                title: 'Passages',
                width: '88px',
                numeric: true,
                cell: (row) =>
                  row.passages.length || (
                    <Badge icon={EyeOff} tone="warning">
                      skipped
                    </Badge>
                  ),
                sortBy: (row) => row.passages.length,
              },
            ]}
          />
        </Section>
      )}
    </div>
  );
}
