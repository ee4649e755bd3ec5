import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { errorMessage } from '#renderer/state/toasts.ts';
import { EventLink, Inline, Section } from '#renderer/ui/index.ts';
import type { RequestDetail } from '#shared/api/cache.ts';
import type { Params } from '#shared/api.ts';
import { formatAtLeast } from '#shared/cache/notes.ts';
import {
  type WhatIf as Comparison,
  LIFETIME_LABELS,
  type Lifetime,
  type PrefixBlock,
  type Scenario,
} from '#shared/cache/types.ts';
import { formatCount, formatDollars, formatTokens, plural } from '#shared/format.ts';
import styles from './cache.module.css';

function Difference({ value, format }: { value: number | null; format(value: number | null): string }): ReactNode {
  if (!value) return <span className="muted">{value === 0 ? 'same' : format(null)}</span>;
  return `${value > 0 ? '+' : '−'}${format(Math.abs(value))}`;
}

function Row({ name, query }: { name: ReactNode; query: UseQueryResult<Comparison> }): ReactNode {
  const { data, error } = query;
  const change = (figure: keyof Scenario): number | null => {
    const [before, after] = [data?.recorded[figure], data?.changed[figure]];
    return before == null || after == null ? null : after - before;
  };
  const cost = change('cost');
  return (
    <tr aria-busy={query.isFetching}>
      <th scope="row">{name}</th>
      {error ? (
        <td colSpan={4}>{errorMessage(error)}</td>
      ) : (
        <>
          <td>
            <Difference value={change('cacheRead')} format={formatTokens} />
          </td>
          <td>
            <Difference value={change('cacheWrite')} format={formatTokens} />
          </td>
          <td>{formatAtLeast(data?.changed.cost ?? null, data?.short === true)}</td>
          <td data-saves={cost !== null && cost < 0}>
            <b>
              <Difference value={cost} format={formatDollars} />
            </b>
          </td>
        </>
      )}
    </tr>
  );
}

interface PickerProps {
  blocks: PrefixBlock[];
  picked: PrefixBlock | undefined;
  onPick(block: string): void;
}

/** A prompt can hold thousands of blocks, so they are listed only while the picker has the focus. */
function BlockPicker({ blocks, picked, onPick }: PickerProps): ReactNode {
  const [focused, setFocused] = useState(false);
  return (
    <select
      aria-label="Block to rewrite"
      className={styles.picker}
      value={picked?.id ?? ''}
      onPointerDown={() => setFocused(true)}
      onFocus={() => setFocused(true)}
      onBlur={() => setFocused(false)}
      onChange={(event) => onPick(event.target.value)}
    >
      <option value="">Pick a block to rewrite…</option>
      {blocks.map(
        ({ id, label, tokens }, at) =>
          (focused || id === picked?.id) && (
            <option key={id} value={id}>{`${at + 1}. ${label.slice(0, 70)} (${formatTokens(tokens)})`}</option>
          ),
      )}
    </select>
  );
}

interface WhatIfProps extends SessionProps {
  detail: RequestDetail;
  /** One, or both where the conversation used both. */
  lifetimes: Lifetime[];
  picked: string;
  onPick(block: string): void;
}

/** The conversation simulated again with one thing changed. */
export function WhatIf({ session, detail, lifetimes, picked, onPick }: WhatIfProps): ReactNode {
  const { id: request, agent, index, prefix } = detail;
  const [first = '1h', second] = lifetimes;
  const block = prefix.current.find(({ id }) => id === picked);
  const rewrite = (repeated: boolean): Params<'cache.whatIf'> | null =>
    block ? { session, change: { kind: 'rewrite', request, block: block.id, repeated } } : null;
  const relive = (lifetime: Lifetime): Params<'cache.whatIf'> => ({
    session,
    change: { kind: 'lifetime', agent, lifetime },
  });
  const relived = useApi('cache.whatIf', relive(first));
  const relivedAgain = useApi('cache.whatIf', second ? relive(second) : null);
  const once = useApi('cache.whatIf', rewrite(false));
  const always = useApi('cache.whatIf', rewrite(true));
  const { recorded, unpriced = 0, short = false } = relived.data ?? {};

  return (
    <Section title="What if" hint="this conversation, simulated again with one change">
      <table className={styles.figures}>
        <thead>
          <tr>
            <td />
            {['Read', 'Written', 'Cost', 'Difference'].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">As recorded</th>
            <td>{formatTokens(recorded?.cacheRead)}</td>
            <td>{formatTokens(recorded?.cacheWrite)}</td>
            <td>{formatAtLeast(recorded?.cost ?? null, short)}</td>
            <td />
          </tr>
          <Row name={`With the ${LIFETIME_LABELS[first]} cache`} query={relived} />
          {second && <Row name={`With the ${LIFETIME_LABELS[second]} cache`} query={relivedAgain} />}
          {block && <Row name={`The block rewritten at request ${formatCount(index + 1)}`} query={once} />}
          {block && <Row name="…and again at every later request" query={always} />}
        </tbody>
      </table>
      <Inline className="small">
        <BlockPicker blocks={prefix.current} picked={block} onPick={onPick} />
        {block?.event && (
          <EventLink event={block.event} inspect>
            Inspect it
          </EventLink>
        )}
        <span className="muted">
          {block
            ? 'Everything after a rewritten block is computed again, which is why history is only appended to.'
            : 'Or click one in the picture.'}
          {unpriced > 0 && ` Costs leave out ${plural(unpriced, 'request')} without a price.`}
        </span>
      </Inline>
    </Section>
  );
}
