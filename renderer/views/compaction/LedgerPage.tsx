import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { openEvent, useParam } from '#renderer/state/navigation.ts';
import { Badge, type Column, Empty, Inline, LinkButton, Scroll, Section, Table } from '#renderer/ui/index.ts';
import type { Instruction, Ledger, Loss } from '#shared/compaction/types.ts';
import { plural } from '#shared/format.ts';
import { VerdictBadge } from './badges.tsx';
import styles from './compaction.module.css';
import { clipped } from './EventTable.tsx';
import { InstructionDetail } from './InstructionDetail.tsx';
import { PARAMS } from './place.ts';

/** With more compactions than this, a verdict is only its icon. */
const ROOM_FOR_WORDS = 3;

function columnsFor(compactions: Loss[]): Column<Instruction>[] {
  const brief = compactions.length > ROOM_FOR_WORDS;
  return [
    { title: 'Turn', width: '48px', numeric: true, cell: ({ at }) => at.turn },
    {
      title: 'Instruction',
      width: 'minmax(160px, 1fr)',
      cell: ({ quote, revoked }) => (revoked ? <s className="truncate muted">{quote}</s> : clipped(quote)),
    },
    ...compactions.map(({ id, number }) => ({
      title: brief ? String(number) : `Compaction ${number}`,
      width: brief ? '42px' : '108px',
      cell({ rulings }: Instruction): ReactNode {
        const ruling = rulings.find(({ compaction }) => compaction === id);
        return ruling ? (
          <VerdictBadge ruling={ruling} brief={brief} />
        ) : (
          <span className="muted" title="Not in force">
            –
          </span>
        );
      },
    })),
    {
      title: 'Afterwards',
      width: '104px',
      cell: ({ breaches, revoked }) =>
        breaches.length > 0 ? (
          <Badge tone="danger">broken {breaches.length}×</Badge>
        ) : (
          revoked && <Badge>revoked</Badge>
        ),
    },
  ];
}

function Dismissed({ session, dismissed }: SessionProps & Pick<Ledger, 'dismissed'>): ReactNode {
  const dismiss = useAction('compaction.dismiss');
  return (
    <Section title="Not instructions" hint="You took these out of the ledger">
      {dismissed.map(({ id, quote }) => (
        <Inline key={id}>
          <span className="muted">{quote}</span>
          <LinkButton onClick={() => dismiss.mutate({ session, instruction: id, dismissed: false })}>
            Put back
          </LinkButton>
        </Inline>
      ))}
    </Section>
  );
}

const HOW_TO_MARK = 'To add one, select its words in the timeline and choose “Mark as an instruction”.';

export function LedgerPage({
  session,
  ledger: { instructions, compactions, dismissed },
}: SessionProps & { ledger: Ledger }): ReactNode {
  const [chosen, choose] = useParam(PARAMS.instruction, '');
  const instruction =
    instructions.find(({ id }) => id === chosen) ??
    instructions.find(
      ({ rulings, breaches }) => breaches.length > 0 || rulings.some(({ verdict }) => verdict !== 'kept'),
    ) ??
    instructions[0];
  if (!instruction && dismissed.length === 0) {
    return (
      <Empty icon={ListChecks} title="No standing instructions found">
        No prompt reads as a rule that is meant to last. {HOW_TO_MARK}
      </Empty>
    );
  }
  return (
    <Scroll label="Instruction ledger" className={styles.page}>
      {instruction && (
        <>
          <Section
            title="Instruction ledger"
            hint={`${plural(instructions.length, 'rule')} across ${plural(compactions.length, 'compaction')}`}
          >
            <Table
              label="Instructions by compaction"
              items={instructions}
              columns={columnsFor(compactions)}
              maxRows={8}
              itemKey={({ id }) => id}
              selected={instruction.id}
              onSelect={({ id }) => choose(id)}
              onOpen={({ at, quote }) => openEvent(at.event, { mark: quote })}
            />
            <p className="muted small">Picked out of your prompts by their wording. {HOW_TO_MARK}</p>
          </Section>
          <InstructionDetail
            key={instruction.id}
            session={session}
            instruction={instruction}
            compactions={compactions}
          />
        </>
      )}
      {dismissed.length > 0 && <Dismissed session={session} dismissed={dismissed} />}
    </Scroll>
  );
}
