import { Archive, ClipboardCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { Badge, Button, Facts, Inline, Loaded, Scroll, Section, Spacer } from '#renderer/ui/index.ts';
import { PinButton } from '#renderer/views/report/PinButton.tsx';
import { formatDate } from '#shared/format.ts';
import type { MemoryOverview, NoteSummary } from '#shared/memory/types.ts';
import styles from './memory.module.css';
import { NoteUses } from './NoteUses.tsx';
import { NoteVersions } from './NoteVersions.tsx';
import { ProblemCard } from './ProblemCard.tsx';
import { RetireDialog } from './RetireDialog.tsx';
import { RetirementNotice } from './RetirementNotice.tsx';
import { ReviewDialog } from './ReviewDialog.tsx';

type Open = { dialog: 'retire'; line?: number } | { dialog: 'review' } | null;

export function NotePage({
  session,
  overview,
  note,
}: SessionProps & { overview: MemoryOverview; note: NoteSummary }): ReactNode {
  const { path, name, type, description, state, isIndex, review } = note;
  const history = useApi('memory.history', { session, note: path });
  const markReviewed = useAction('memory.review');
  const [open, setOpen] = useState<Open>(null);
  const present = state === 'present';
  useCommands([
    ...(present
      ? [{ id: 'memory.retire', title: `Retire ${name}…`, group: 'Memory', run: () => setOpen({ dialog: 'retire' }) }]
      : []),
    ...(present
      ? [
          {
            id: 'memory.review',
            title: `Record the basis of ${name}…`,
            group: 'Memory',
            run: () => setOpen({ dialog: 'review' }),
          },
        ]
      : []),
  ]);
  return (
    <Scroll label={name}>
      <div className={styles.stack}>
        <Inline>
          <h2 className={styles.name} title={path}>
            {name}
          </h2>
          {(type || isIndex) && <Badge>{isIndex ? 'index' : type}</Badge>}
          {state === 'deleted' && <Badge>Not on disk</Badge>}
          <Spacer />
          <PinButton pin={{ type: 'memory', session, note: path }} />
          {present && (
            <Button icon={ClipboardCheck} onClick={() => setOpen({ dialog: 'review' })}>
              Owner and basis…
            </Button>
          )}
          {present && (
            <Button icon={Archive} onClick={() => setOpen({ dialog: 'retire' })}>
              {isIndex ? 'Retire a line…' : 'Retire…'}
            </Button>
          )}
        </Inline>
        <Facts
          facts={{
            Description: description,
            'Index line': history.data?.indexLines.length ? (
              <span className="mono">{history.data.indexLines[0]?.text}</span>
            ) : null,
            Owner: review?.owner,
            Scope: review?.scope,
            Basis: review?.basis.join(', '),
            'Wrong if': review?.invalidation,
            Expires: review?.expires,
            Reviewed: review && formatDate(review.reviewed),
          }}
        />
      </div>
      {overview.retirements
        .filter((retirement) => retirement.note === path)
        .map((retirement) => (
          <RetirementNotice key={retirement.id} session={session} retirement={retirement} />
        ))}
      {overview.problems
        .filter((problem) => problem.note === path)
        .map((problem) => {
          const line = isIndex && problem.kind !== 'memory-truncated' ? problem.says[0]?.line : null;
          return (
            <ProblemCard key={problem.id} problem={problem} overview={overview}>
              {line && <Button onClick={() => setOpen({ dialog: 'retire', line })}>Retire line {line}…</Button>}
              {problem.kind === 'needs-review' && (
                <Button
                  onClick={() =>
                    problem.against.length > 0
                      ? markReviewed.mutate({ session, note: path, review })
                      : setOpen({ dialog: 'review' })
                  }
                >
                  It still holds
                </Button>
              )}
            </ProblemCard>
          );
        })}
      <Loaded query={history} label="Collecting its history">
        {(data) => (
          <>
            <NoteVersions session={session} history={data} />
            <Section title="Sessions it reached">
              <NoteUses uses={data.uses} />
            </Section>
          </>
        )}
      </Loaded>
      {open?.dialog === 'retire' && (
        <RetireDialog session={session} note={note} line={open.line} onClose={() => setOpen(null)} />
      )}
      {open?.dialog === 'review' && <ReviewDialog session={session} note={note} onClose={() => setOpen(null)} />}
    </Scroll>
  );
}
