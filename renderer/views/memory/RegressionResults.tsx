import { CircleCheck, CircleHelp, CircleMinus, CircleX, ListChecks, type LucideIcon, ShieldAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go } from '#renderer/state/navigation.ts';
import {
  Badge,
  type Column,
  Empty,
  EventLink,
  Facts,
  LinkButton,
  Section,
  Table,
  type Tone,
} from '#renderer/ui/index.ts';
import { PinButton } from '#renderer/views/report/PinButton.tsx';
import { formatDateTime } from '#shared/format.ts';
import { describeCommit, describeLoaded } from '#shared/memory/labels.ts';
import {
  REGRESSION_VERDICTS,
  type RegressionRow,
  type RegressionTable,
  type RegressionVerdict,
} from '#shared/memory/types.ts';
import { baseName } from '#shared/transcript/paths.ts';

const LOOKS: Record<RegressionVerdict, { tone: Tone; icon: LucideIcon }> = {
  pass: { tone: 'success', icon: CircleCheck },
  fail: { tone: 'danger', icon: CircleX },
  unverified: { tone: 'neutral', icon: CircleHelp },
  blocked: { tone: 'warning', icon: ShieldAlert },
  'not-counted': { tone: 'neutral', icon: CircleMinus },
  'not-run': { tone: 'neutral', icon: CircleMinus },
};

const cell = (text: string | null | undefined, className: string = ''): ReactNode => (
  <span className={`truncate ${className}`} title={text ?? undefined}>
    {text ?? '–'}
  </span>
);

const COLUMNS: Column<RegressionRow>[] = [
  {
    title: 'Verdict',
    width: '108px',
    cell: ({ verdict }) => <Badge {...LOOKS[verdict]}>{REGRESSION_VERDICTS[verdict]}</Badge>,
  },
  { title: 'Session', width: '4fr', cell: ({ title }) => cell(title) },
  { title: 'Version', width: '64px', cell: ({ version }) => cell(version, 'numeric') },
  {
    title: 'Worktree',
    width: '3fr',
    cell: ({ worktree, unmigrated }) => cell(`${unmigrated ? 'unmigrated ' : ''}${baseName(worktree ?? '')}`),
  },
  { title: 'Commit', width: '72px', cell: ({ commit }) => cell(commit, 'mono') },
  { title: 'Loaded', width: '3fr', cell: (row) => cell(describeLoaded(row), 'muted') },
  { title: 'Old text', width: '76px', cell: ({ oldText }) => cell(oldText) },
  { title: 'Ran', width: '3fr', cell: ({ ran }) => cell(ran?.command, 'mono') },
];

const keyOf = ({ session, verdict, ran }: RegressionRow): string =>
  `${session} ${verdict} ${ran?.event} ${ran?.command}`;

function RowDetails({ row }: { row: RegressionRow }): ReactNode {
  const { session, title, time, reason, found, ran, worktree } = row;
  return (
    <Facts
      facts={{
        Session: (
          <LinkButton onClick={() => go({ session, view: 'timeline' })}>
            {title}, {formatDateTime(time)}
          </LinkButton>
        ),
        [REGRESSION_VERDICTS[row.verdict]]: reason,
        Checkout: `${worktree}, ${describeCommit(row)}`,
        Loaded: describeLoaded(row),
        'Old text in': found?.at ? (
          <EventLink session={session} event={found.at.event}>
            {found.label}
          </EventLink>
        ) : (
          found?.label
        ),
        Command: ran && (
          <EventLink session={session} event={ran.event}>
            <span className="mono">{ran.command}</span>
          </EventLink>
        ),
      }}
    />
  );
}

export function RegressionResults({ session, table }: SessionProps & { table: RegressionTable }): ReactNode {
  const { rows, oldText, expected, since } = table;
  const [selected, setSelected] = useState<string | null>(null);
  const row = rows.find((candidate) => keyOf(candidate) === selected) ?? rows.at(-1);
  if (!row) {
    return (
      <Empty icon={ListChecks} title="No session has run since the fix">
        Start a new Claude Code session, not a resumed one, and ask for the task without naming the command. It appears
        here as it runs.
      </Empty>
    );
  }
  const counts = [...Map.groupBy(rows, ({ verdict }) => verdict)].map(
    ([verdict, same]) => `${same.length} ${REGRESSION_VERDICTS[verdict].toLowerCase()}`,
  );
  return (
    <Section
      title={since === null ? 'All sessions' : 'Sessions since the fix'}
      hint={counts.join(', ')}
      actions={<PinButton pin={{ type: 'regression', session, oldText, expected, since }} />}
    >
      <Table
        label="Regression table"
        columns={COLUMNS}
        items={rows}
        maxRows={12}
        itemKey={keyOf}
        selected={keyOf(row)}
        onSelect={(chosen) => setSelected(keyOf(chosen))}
        onOpen={(chosen) => go({ session: chosen.session, view: 'timeline' })}
      />
      <RowDetails row={row} />
    </Section>
  );
}
