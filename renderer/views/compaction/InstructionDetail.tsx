import { ListX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import {
  Badge,
  Button,
  EventLink,
  EvidenceBadge,
  Inline,
  LinkButton,
  Section,
  SourceLink,
  Spacer,
} from '#renderer/ui/index.ts';
import { lossTitle } from '#shared/compaction/labels.ts';
import {
  type Breach,
  type Instruction,
  type Loss,
  type Ruling,
  type Survivor,
  VERDICTS,
} from '#shared/compaction/types.ts';
import { plural } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { VerdictBadge } from './badges.tsx';
import styles from './compaction.module.css';
import { openLoss } from './place.ts';
import { RescuePanel } from './RescuePanel.tsx';

type DetailProps = SessionProps & { instruction: Instruction };

const HOLDERS: Record<Survivor['holder'], string> = {
  message: 'a kept message',
  summary: 'the summary',
  instructions: 'an instruction file',
  hook: 'a hook’s context',
  disk: 'today’s file',
};

function Surviving({ survivor }: { survivor: Survivor | null }): ReactNode {
  if (!survivor)
    return (
      <div>
        <span className="muted small">Closest surviving passage</span>
        <blockquote className="muted">None</blockquote>
      </div>
    );
  const { holder, path, at, text } = survivor;
  const place = [HOLDERS[holder], path && baseName(path)].filter(Boolean).join(', ');
  return (
    <div>
      <span className="muted small">
        Closest passage, in{' '}
        {at ? (
          <EventLink event={at.event} mark={text} inspect>
            {place}
          </EventLink>
        ) : (
          place
        )}
      </span>
      <blockquote>{text}</blockquote>
    </div>
  );
}

function RulingCard({ session, instruction, ruling, loss }: DetailProps & { ruling: Ruling; loss: Loss }): ReactNode {
  const overrule = useAction('compaction.overrule');
  const { id, quote, at } = instruction;
  return (
    <div className={styles.ruling}>
      <Inline>
        <LinkButton onClick={() => openLoss(loss)}>{lossTitle(loss)}</LinkButton>
        <VerdictBadge ruling={ruling} />
        {!ruling.overruled && <EvidenceBadge evidence={ruling.evidence} />}
        <Spacer />
        <select
          aria-label={`Overrule the verdict at compaction ${loss.number}`}
          value={ruling.overruled ? ruling.verdict : ''}
          onChange={({ target }) =>
            overrule.mutate({
              session,
              instruction: id,
              compaction: loss.id,
              verdict: VERDICTS.find((verdict) => verdict === target.value) ?? null,
            })
          }
        >
          <option value="">{ruling.overruled ? 'Use the computed verdict' : 'Overrule…'}</option>
          {VERDICTS.map((verdict) => (
            <option key={verdict} value={verdict}>
              {verdict}
            </option>
          ))}
        </select>
      </Inline>
      <div className={styles.pair}>
        <div>
          <span className="muted small">
            Your words, in{' '}
            <EventLink event={at.event} mark={quote} inspect>
              turn {at.turn}
            </EventLink>
          </span>
          <blockquote>{quote}</blockquote>
        </div>
        <Surviving survivor={ruling.survivor} />
      </div>
      <p className="muted small">{ruling.reason}</p>
    </div>
  );
}

const BREACH_STATES: Record<Breach['rule'], string> = {
  kept: 'Ignored: the rule was in context',
  weakened: 'Forgotten: the rule had been weakened',
  lost: 'Forgotten: the rule had been dropped',
  unclear: 'Unclear whether the rule was in context',
  withheld: 'By a subagent that was never told',
};

const BREACH_PORTION = 5;

function Breaches({ breaches }: Pick<Instruction, 'breaches'>): ReactNode {
  const [shown, setShown] = useState(BREACH_PORTION);
  return (
    <Section title="Broken" hint={plural(breaches.length, 'call')}>
      {breaches.slice(0, shown).map(({ event, label, turn, offence, lines, rule, certain }) => (
        <div key={event} className={styles.breach}>
          <Inline>
            <EventLink event={event} mark={lines[0]?.text.trim()} inspect>
              {label}
            </EventLink>
            <span className="muted">
              {offence}, turn {turn}
            </span>
            <Spacer />
            <Badge tone={rule === 'kept' ? 'danger' : 'warning'}>{BREACH_STATES[rule]}</Badge>
            {!certain && <span className="muted">unless you had allowed it</span>}
          </Inline>
          {lines.length > 0 && (
            <pre className="mono">
              {lines.map(({ number, text }) => (
                <div key={number}>
                  <span className="muted">{number}</span>
                  {text.replace(/^[ \t]+/, (indent) => indent.replaceAll(' ', '·').replaceAll('\t', '→   '))}
                </div>
              ))}
            </pre>
          )}
        </div>
      ))}
      {shown < breaches.length && (
        <Inline>
          <LinkButton onClick={() => setShown(shown * 4)}>Show more</LinkButton>
        </Inline>
      )}
    </Section>
  );
}

export function InstructionDetail({
  session,
  instruction,
  compactions,
}: DetailProps & { compactions: Loss[] }): ReactNode {
  const dismiss = useAction('compaction.dismiss');
  const { id, quote, at, standing, repeated, revoked, rulings, breaches, memories } = instruction;
  return (
    <>
      <header className={styles.headline} data-divided>
        <h2>“{quote}”</h2>
        <Inline className="small">
          <SourceLink source={at.source} event={at.event} inspect />
          {standing === 'marked' && <Badge tone="accent">marked by you</Badge>}
          {repeated.map(({ event, turn }) => (
            <EventLink key={event} event={event} inspect>
              said again in turn {turn}
            </EventLink>
          ))}
          {revoked && (
            <EventLink event={revoked.event} inspect>
              revoked in turn {revoked.turn}
            </EventLink>
          )}
          <Spacer />
          <Button
            variant="ghost"
            icon={ListX}
            onClick={() => dismiss.mutate({ session, instruction: id, dismissed: true })}
          >
            Not an instruction
          </Button>
        </Inline>
      </header>
      {rulings.length === 0 && <p className="muted">No compaction happened while it was in force.</p>}
      {compactions.flatMap((loss) =>
        rulings.flatMap((ruling) =>
          ruling.compaction === loss.id ? <RulingCard key={loss.id} {...{ session, instruction, ruling, loss }} /> : [],
        ),
      )}
      {!revoked && <RescuePanel session={session} instruction={id} />}
      {memories.length > 0 && (
        <Section title="In memory">
          {memories.map(({ event, label, from }) => (
            <p key={event}>
              <EventLink event={event} inspect>
                {label}
              </EventLink>{' '}
              {from === 'original'
                ? 'was written while the model still had your own words.'
                : 'was written after the compaction, from the summary.'}
            </p>
          ))}
        </Section>
      )}
      {breaches.length > 0 && <Breaches breaches={breaches} />}
    </>
  );
}
