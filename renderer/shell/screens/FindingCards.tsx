import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { DemoBadge } from '#renderer/shell/SessionBadges.tsx';
import { useCommands } from '#renderer/state/commands.ts';
import { go, useParam } from '#renderer/state/navigation.ts';
import { Button, FindingCard, LinkButton } from '#renderer/ui/index.ts';
import type { ListedFinding } from '#shared/api/findings.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { formatAgo, formatCount } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import styles from './screens.module.css';

const PORTION = 30;

/** So that one recurring fault does not fill the screen, a long list shows this many findings with the same remedy. */
const ALIKE = 2;
const LONG_LIST = 10;

const remedyOf = ({ kind, advice }: ListedFinding): string => `${kind} ${advice}`;

interface FindingCardsProps {
  findings: ListedFinding[];
  sessions: SessionSummary[];
  /** Folds none behind another. */
  all: boolean;
}

/** What is unfolded and which card has the focus are in the address, so that Back returns to the same place. */
export function FindingCards({ findings, sessions, all }: FindingCardsProps): ReactNode {
  const [limit, setLimit] = useParam('limit', String(PORTION));
  const [unfolded, setUnfolded] = useParam('unfolded', '');
  const [cursor] = useParam('cursor', '');
  const list = useRef<HTMLDivElement>(null);
  const focus = (offset: number): void => {
    const titles = [...(list.current?.querySelectorAll<HTMLElement>('[data-finding]') ?? [])];
    titles[titles.findIndex(({ dataset }) => dataset.finding === cursor) + offset]?.focus();
  };
  useEffect(() => {
    if (document.activeElement === document.body) focus(0);
  }, []);
  useCommands([
    { id: 'finding.next', title: 'Next finding', group: 'Findings', keys: 'j', run: () => focus(1) },
    { id: 'finding.previous', title: 'Previous finding', group: 'Findings', keys: 'k', run: () => focus(-1) },
  ]);

  const byId = useMemo(() => new Map(sessions.map((session) => [session.id, session])), [sessions]);
  const groups = all || findings.length <= LONG_LIST ? [] : [...Map.groupBy(findings, remedyOf).values()];
  const folded = groups.filter((alike) => !unfolded.split('\n').includes(alike[ALIKE - 1]?.id ?? ''));
  const hidden = new Set(folded.flatMap((alike) => alike.slice(ALIKE)));
  const behind = new Map(folded.map((alike) => [alike[ALIKE - 1], alike.length - ALIKE]));
  const shown = findings.filter((finding) => !hidden.has(finding));
  const left = shown.length - Number(limit);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notes where the focus is
    <div
      ref={list}
      className={styles.stack}
      onFocus={({ target }) => go({ params: { cursor: target.dataset.finding ?? cursor } }, { replace: true })}
    >
      {shown.slice(0, Number(limit)).map((finding) => {
        const session = byId.get(finding.session);
        const alike = behind.get(finding) ?? 0;
        return (
          <FindingCard key={finding.id} finding={finding} brief>
            {session?.demo && <DemoBadge />}
            <span className={`${styles.origin} truncate`}>
              {session && `${baseName(session.project)} · ${session.title}`}
            </span>
            {alike > 0 && (
              <LinkButton onClick={() => setUnfolded(`${unfolded}\n${finding.id}`)}>
                Show {formatCount(alike)} more like this
              </LinkButton>
            )}
            {finding.time !== null && <span>{formatAgo(finding.time)}</span>}
          </FindingCard>
        );
      })}
      {left > 0 && (
        <Button onClick={() => setLimit(String(Number(limit) * 2))}>Show more ({formatCount(left)} left)</Button>
      )}
    </div>
  );
}
