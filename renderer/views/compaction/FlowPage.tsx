import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useParam } from '#renderer/state/navigation.ts';
import {
  CategoryChip,
  EvidenceBadge,
  IconButton,
  Inline,
  LinkButton,
  Loaded,
  Scroll,
  Section,
  SourceLink,
} from '#renderer/ui/index.ts';
import { lossTitle } from '#shared/compaction/labels.ts';
import type { Flow, FlowItem, Ledger, Loss } from '#shared/compaction/types.ts';
import { formatCount, formatDateTime, formatTokens, plural } from '#shared/format.ts';
import { Belongings } from './Belongings.tsx';
import { FateLabel, SHORT_FATES, VerdictBadge } from './badges.tsx';
import styles from './compaction.module.css';
import { EventTable } from './EventTable.tsx';
import { FlowDiagram, isChosen } from './FlowDiagram.tsx';
import { Memories, Price } from './Price.tsx';
import { openInstruction, PARAMS } from './place.ts';
import { SummaryPanel } from './SummaryPanel.tsx';

const RULES_SHOWN = 4;

function Headline({ loss }: { loss: Loss }): ReactNode {
  return (
    <header className={styles.headline}>
      <Inline>
        <h2>{lossTitle(loss)}</h2>
        <strong className="numeric">
          {formatTokens(loss.tokensBefore)} → {formatTokens(loss.tokensAfter)} tokens
        </strong>
        <EvidenceBadge evidence={loss.evidence} />
        <span className="muted small numeric">{formatDateTime(loss.time)}</span>
        <SourceLink source={loss.at.source} event={loss.at.event} inspect />
      </Inline>
      <p className="muted">
        {loss.description}
        {loss.after === null && ' No request followed it.'}
      </p>
    </header>
  );
}

function Casualties({ loss, ledger }: { loss: Loss; ledger: Ledger }): ReactNode {
  const missing = ledger.instructions.flatMap((instruction) =>
    instruction.rulings.flatMap((ruling) =>
      ruling.compaction === loss.id && ruling.verdict !== 'kept' ? { instruction, ruling } : [],
    ),
  );
  const unshown = missing[RULES_SHOWN];
  return (
    missing.length > 0 && (
      <ul className={styles.casualties} aria-label="Instructions that the summary did not keep">
        {missing.slice(0, RULES_SHOWN).map(({ instruction: { id, quote, breaches }, ruling }) => (
          <li key={id}>
            <VerdictBadge ruling={ruling} />
            <LinkButton onClick={() => openInstruction(id)}>{quote}</LinkButton>
            {breaches.length > 0 && (
              <span className="muted">broken {breaches.length === 1 ? 'once' : `${breaches.length} times`}</span>
            )}
          </li>
        ))}
        {unshown && (
          <li>
            <LinkButton onClick={() => openInstruction(unshown.instruction.id)}>
              and {missing.length - RULES_SHOWN} more
            </LinkButton>
          </li>
        )}
      </ul>
    )
  );
}

function BandItems({ items, onClose }: { items: FlowItem[]; onClose(): void }): ReactNode {
  const tokens = items.reduce((sum, item) => sum + item.tokens, 0);
  return (
    <Section
      title="In this band"
      hint={`${plural(items.length, 'item')}, ${formatTokens(tokens)} tokens`}
      actions={<IconButton icon={X} label="Close the band" onClick={onClose} />}
    >
      <EventTable
        label="Items in the band"
        items={items}
        maxRows={9}
        eventOf={({ event }) => event}
        columns={[
          {
            title: 'Item',
            width: 'minmax(140px, 1fr)',
            cell: ({ category, label }) => (
              <span className="truncate" title={label}>
                <CategoryChip category={category}>{label}</CategoryChip>
              </span>
            ),
          },
          { title: 'Fate', width: '96px', cell: ({ fate }) => <FateLabel fate={fate}>{SHORT_FATES[fate]}</FateLabel> },
          { title: 'Evidence', width: '96px', cell: ({ evidence }) => <EvidenceBadge evidence={evidence} /> },
          {
            title: 'Tokens',
            width: '66px',
            numeric: true,
            cell: (item) => formatCount(item.tokens),
            sortBy: (item) => item.tokens,
          },
        ]}
      />
    </Section>
  );
}

function FlowBody({ flow }: { flow: Flow }): ReactNode {
  const [choice, setChoice] = useParam(PARAMS.band, '');
  const items = useMemo(
    () => (choice ? flow.items.filter((item) => isChosen(choice, item)).sort((a, b) => b.tokens - a.tokens) : []),
    [flow, choice],
  );
  return (
    <div className={styles.columns} data-summary={flow.summary !== null}>
      <div className={styles.stack}>
        <Section title="Where the context went" hint="Choose a band to list its items">
          {flow.bands.length > 0 ? (
            <FlowDiagram bands={flow.bands} choice={choice} onChoose={setChoice} />
          ) : (
            <p className="muted">The log starts here, so it does not hold what was summarised.</p>
          )}
          {flow.summary && flow.bands[0]?.category === 'unrecorded' && (
            <p className="muted small">
              What is not recorded is mostly the system prompt, tools and CLAUDE.md. It counts as reloaded as far as the
              next request had as much; the log cannot confirm it.
            </p>
          )}
        </Section>
        {items.length > 0 && <BandItems items={items} onClose={() => setChoice('')} />}
        <Belongings flow={flow} />
        <Price repeats={flow.repeats} />
        <Memories memories={flow.memories} />
      </div>
      {flow.summary && <SummaryPanel summary={flow.summary} turns={flow.turns} items={flow.items} band={items} />}
    </div>
  );
}

export function FlowPage({
  session,
  loss,
  ledger,
}: SessionProps & { loss: Loss; ledger: Ledger | undefined }): ReactNode {
  const flow = useApi('compaction.flow', { session, id: loss.id }, { keepPrevious: false });
  return (
    <Scroll label="Compaction flow" className={styles.page}>
      <Headline loss={loss} />
      {ledger && <Casualties loss={loss} ledger={ledger} />}
      <Loaded query={flow} label="Tracing the summary">
        {(data) => <FlowBody flow={data} />}
      </Loaded>
    </Scroll>
  );
}
