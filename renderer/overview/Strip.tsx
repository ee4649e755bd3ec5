import { ChevronLeft, ChevronRight, Maximize2, ZoomIn, ZoomOut } from 'lucide-react';
import { memo, type ReactNode, useEffect, useMemo, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import { setPlayhead } from '#renderer/state/navigation.ts';
import { CategoryChip, IconButton } from '#renderer/ui/index.ts';
import type { Series } from '#shared/context/chart.ts';
import { heaviestFirst } from '#shared/context/listing.ts';
import { CATEGORIES } from '#shared/context/types.ts';
import { formatTime } from '#shared/format.ts';
import styles from './Overview.module.css';
import type { Pin } from './Pins.tsx';
import { Plot } from './Plot.tsx';
import { requestName, sizeAt } from './Readout.tsx';
import { clamp, fit, revealing, type Viewport, zoomed } from './viewport.ts';

interface StripProps {
  session: string;
  series: Series;
  pins: readonly Pin[];
  at: number;
  /** Leads the heading. */
  children: ReactNode;
}

/** Each conversation keeps its own zoom, which follows the playhead out of sight. */
function useViewport({ agent, ids }: Series, at: number): [Viewport, (change: (view: Viewport) => Viewport) => void] {
  const [zooms, setZooms] = useState(new Map<string | null, Viewport | null>());
  const whole = useMemo(() => ({ start: 0, span: ids.length }), [ids.length]);
  const viewport = zooms.get(agent) ?? whole;
  const apply = (change: (view: Viewport) => Viewport): void =>
    setZooms((all) => new Map(all).set(agent, fit(change(all.get(agent) ?? whole), ids.length)));
  // The user may pan away from a playhead that stands still.
  useEffect(() => {
    if (at + 1 <= viewport.start || at >= viewport.start + viewport.span) apply((view) => revealing(view, at));
  }, [agent, at]);
  return [viewport, apply];
}

/** The conversation's categories, by how much of the chart they cover. */
const Legend = memo(function Legend({ totals }: Pick<Series, 'totals'>): ReactNode {
  const areas = CATEGORIES.map((category, layer) => ({
    category,
    tokens: totals.reduce((sum, tokens, cell) => (cell % CATEGORIES.length === layer ? sum + tokens : sum), 0),
  }));
  return (
    <div className={styles.legend}>
      {heaviestFirst(areas).map(
        ({ category, tokens }) => tokens > 0 && <CategoryChip key={category} category={category} />,
      )}
    </div>
  );
});

/** One conversation: its heading, its keys and its plot. */
export function Strip({ session, series, pins, at, children }: StripProps): ReactNode {
  const band = useApi('cache.band', { session }).data;
  const last = series.ids.length - 1;
  const [viewport, changeViewport] = useViewport(series, at);

  // At the main conversation's end the playhead follows a live session.
  const move = (to: number): void =>
    setPlayhead(to >= last && series.agent === null ? null : (series.ids[clamp(to, 0, last)] ?? null));
  const zoom = (factor: number): void => changeViewport((view) => revealing(zoomed(view, factor, at + 0.5), at));
  const landmarks = (): number[] => [...pins, ...series.cliffs].map((mark) => mark.at).sort((a, b) => a - b);
  const actions = {
    back: { title: 'Previous request', keys: ',', run: () => move(at - 1) },
    forward: { title: 'Next request', keys: '.', run: () => move(at + 1) },
    earlier: {
      title: 'Previous finding or compaction',
      keys: '[',
      run: () => move(landmarks().findLast((mark) => mark < at) ?? 0),
    },
    later: {
      title: 'Next finding or compaction',
      keys: ']',
      run: () => move(landmarks().find((mark) => mark > at) ?? last),
    },
    in: { title: 'Zoom in', keys: '+', run: () => zoom(2) },
    out: { title: 'Zoom out', keys: '-', run: () => zoom(0.5) },
    fit: {
      title: 'Show the whole conversation',
      keys: '0',
      run: () => changeViewport(() => ({ start: 0, span: last + 1 })),
    },
  };
  useCommands(Object.entries(actions).map(([id, action]) => ({ id: `overview.${id}`, group: 'Overview', ...action })));
  const props = (id: keyof typeof actions): { label: string; keys: string; onClick(): void } => ({
    label: actions[id].title,
    keys: actions[id].keys,
    onClick: actions[id].run,
  });

  const whole = viewport.span > last;
  return (
    <>
      <div className={styles.heading}>
        <IconButton icon={ChevronLeft} disabled={at === 0} {...props('back')} />
        <IconButton icon={ChevronRight} disabled={at === last} {...props('forward')} />
        {children}
        <strong className="numeric">{requestName(series, at)}</strong>
        <span className="numeric">{sizeAt(series, at)}</span>
        <span className="numeric muted">{formatTime(series.times[at])}</span>
        <Legend totals={series.totals} />
        <IconButton icon={ZoomOut} disabled={whole} {...props('out')} />
        <IconButton icon={ZoomIn} {...props('in')} />
        <IconButton icon={Maximize2} disabled={whole} {...props('fit')} />
      </div>
      <Plot
        series={series}
        band={band}
        pins={pins}
        viewport={viewport}
        at={at}
        onMove={move}
        onViewport={changeViewport}
      />
    </>
  );
}
