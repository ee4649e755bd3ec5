import { type ReactNode, useMemo } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go, openFinding, usePlayhead } from '#renderer/state/navigation.ts';
import { errorMessage } from '#renderer/state/toasts.ts';
import { Loading } from '#renderer/ui/index.ts';
import type { Series } from '#shared/context/chart.ts';
import type { Finding } from '#shared/findings/finding.ts';
import styles from './Overview.module.css';
import type { Pin } from './Pins.tsx';
import { Strip } from './Strip.tsx';

type Places = Map<string, { series: Series; at: number }>;

const enter = ({ agent, ids }: Series): void => go({ at: agent === null ? null : ids.at(-1) });

/** The main conversation also shows its subagents and their findings, at the request of its own that came before. */
function pinsOf(shown: Series, all: readonly Series[], places: Places, findings: readonly Finding[]): Pin[] {
  const position = (request: string | null | undefined): number | undefined => {
    const place = request ? places.get(request) : undefined;
    if (!place || place.series === shown) return place?.at;
    if (shown.agent !== null) return undefined;
    const index = place.series.indexes[place.at] ?? 0;
    return Math.max(
      0,
      shown.indexes.findLastIndex((own) => own < index),
    );
  };
  const pin = (request: string | null | undefined, rest: Omit<Pin, 'at'>): Pin | [] => {
    const at = position(request);
    return at === undefined ? [] : { at, ...rest };
  };
  return [
    ...findings.flatMap((finding) => {
      const { id, request, severity, title } = finding;
      return pin(request, { id, kind: severity, title, open: () => openFinding(finding) });
    }),
    ...all.flatMap((series) => {
      if (series === shown || !series.delegated) return [];
      const title = `Subagent: ${series.name}`;
      return pin(series.ids[0], { id: `agent ${series.agent}`, kind: 'subagent', title, open: () => enter(series) });
    }),
  ].sort((a, b) => a.at - b.at);
}

/** Shows the conversation that the playhead is in. */
function Conversations({ session, all, first }: SessionProps & { all: Series[]; first: Series }): ReactNode {
  const findings = useApi('findings.list', { session }).data;
  const playhead = usePlayhead();
  const places: Places = useMemo(
    () => new Map(all.flatMap((series) => series.ids.map((id, at) => [id, { series, at }] as const))),
    [all],
  );
  const { series, at } = places.get(playhead ?? '') ?? { series: first, at: first.ids.length - 1 };
  const pins = useMemo(
    () => pinsOf(series, all, places, findings?.filter(({ dismissed }) => !dismissed) ?? []),
    [series, all, places, findings],
  );
  const options = useMemo(
    () =>
      all.map(({ agent, name }, number) => (
        <option key={agent} value={number}>
          {name}
        </option>
      )),
    [all],
  );
  return (
    <Strip session={session} series={series} pins={pins} at={at}>
      {all.length > 1 && (
        <select
          aria-label="Conversation"
          value={all.indexOf(series)}
          onChange={({ target }) => enter(all[Number(target.value)] ?? first)}
        >
          {options}
        </select>
      )}
    </Strip>
  );
}

/** Context by category over the session's requests, with the playhead that every view shares. */
export function Overview({ session }: SessionProps): ReactNode {
  const { data: all, error } = useApi('context.chart', { session });
  const content = (): ReactNode => {
    if (error) return <p role="alert">The overview could not be drawn: {errorMessage(error)}</p>;
    if (!all) return <Loading label="Replaying the session" />;
    if (!all[0]) return <p>No request in this session got an answer from a model, so there is no context to chart.</p>;
    return <Conversations key={session} session={session} all={all} first={all[0]} />;
  };
  return (
    <section aria-label="Overview" className={styles.overview} data-empty={all?.length === 0}>
      {content()}
    </section>
  );
}
