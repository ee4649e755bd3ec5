import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { go, setPlayhead } from '#renderer/state/navigation.ts';
import { type Column, EventLink, Inline, LinkButton, Loaded, Table } from '#renderer/ui/index.ts';
import type { SubagentYield } from '#shared/context/subagent-yield.ts';
import { formatCount, formatPercent, formatTokens, plural } from '#shared/format.ts';
import { Meter } from './bars.tsx';
import styles from './Context.module.css';
import type { RequestProps } from './Listing.tsx';
import { RowTable } from './RowTable.tsx';

function Yield({ read, returned }: SubagentYield): ReactNode {
  return (
    <>
      This subagent read <strong>{formatTokens(read.tokens)} tokens</strong> in {plural(read.results, 'result')}
      {read.files > 0 && `, from ${plural(read.files, 'file')}`}.{' '}
      {returned ? (
        <>
          Its parent got{' '}
          <EventLink event={returned.event} inspect>
            a report of {formatTokens(returned.tokens)} tokens
          </EventLink>
          {returned.tokens < read.tokens && `, ${formatPercent(returned.tokens / read.tokens)} of that`}.
        </>
      ) : (
        'The log shows no report reaching its parent.'
      )}
    </>
  );
}

export function YieldSentence({ session, agent }: { session: string; agent: string }): ReactNode {
  const own = useApi('context.subagents', { session }).data?.find((each) => each.agent === agent);
  return (
    own && (
      <p>
        <Yield {...own} />{' '}
        <LinkButton onClick={() => go({ params: { 'context.mode': 'subagents' } })}>See what it read</LinkButton>
      </p>
    )
  );
}

function columnsFor(yields: readonly SubagentYield[]): Column<SubagentYield>[] {
  const most = yields.reduce((top, { read, returned }) => Math.max(top, read.tokens, returned?.tokens ?? 0), 1);
  const figure = (title: string, value: (each: SubagentYield) => number | undefined): Column<SubagentYield> => ({
    title,
    width: '72px',
    numeric: true,
    cell: (each) => formatCount(value(each)),
    sortBy: (each) => value(each) ?? -1,
  });
  return [
    {
      title: 'Subagent',
      width: '3fr',
      cell: ({ description, type }) => (
        <>
          {description} <span className="muted">{type}</span>
        </>
      ),
    },
    figure('Read', ({ read }) => read.tokens),
    figure('Came back', ({ returned }) => returned?.tokens),
    {
      title: 'Compared',
      width: '2fr',
      cell: ({ read, returned }) => (
        <span className={styles.twin}>
          <Meter category="file" share={read.tokens / most} />
          {returned && <Meter category="reply" share={returned.tokens / most} />}
        </span>
      ),
    },
  ];
}

function Reading({ session, of }: { session: string; of: SubagentYield }): ReactNode {
  return (
    <>
      <Inline className={styles.caption}>
        <p>
          <Yield {...of} />
        </p>
      </Inline>
      <Loaded query={useApi('context.reading', { session, agent: of.agent })}>
        {(rows) => rows.length > 0 && <RowTable label="What it read" rows={rows} total={of.read.tokens} />}
      </Loaded>
    </>
  );
}

/** What each subagent read, against what came back to its parent. Choosing one moves the playhead into it. */
export function Subagents({ session, at }: RequestProps): ReactNode {
  const agent = useApi('context.summary', { session, at }).data?.agent;
  return (
    <Loaded query={useApi('context.subagents', { session })}>
      {(yields) => {
        const shown = yields.find((each) => each.agent === agent) ?? yields[0];
        return (
          <>
            <Table
              label="Subagents"
              items={yields}
              itemKey={(each) => each.agent}
              columns={columnsFor(yields)}
              maxRows={7}
              selected={shown?.agent}
              onSelect={({ lastRequest }) => setPlayhead(lastRequest)}
            />
            {shown && <Reading session={session} of={shown} />}
          </>
        );
      }}
    </Loaded>
  );
}
