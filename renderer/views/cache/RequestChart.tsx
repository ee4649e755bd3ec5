import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { setPlayhead } from '#renderer/state/navigation.ts';
import { useElementSize } from '#renderer/ui/index.ts';
import type { CacheBar, CacheOverview, PricedBreak } from '#shared/api/cache.ts';
import { CAUSE_LABELS } from '#shared/cache/types.ts';
import { formatCount, formatDuration, formatTime, formatTokens } from '#shared/format.ts';
import styles from './chart.module.css';
import { layOut, type Slot, spaced } from './chart-layout.ts';
import { Hatch } from './Hatch.tsx';

const TOP = 12;
const BASE = 84;
const HEIGHT = 102;
const TICK_SPACING = 64;
const TICK_MARGIN = 16;

const SERIES = { read: 'Read', written: 'Written', rewritten: 'Rewritten', uncached: 'Uncached' };

const sizeOf = ({ read, written, uncached }: CacheBar): number => read + written + uncached;

interface PlotProps {
  slots: Slot[];
  breaks: ReadonlyMap<string, PricedBreak>;
  /** From tokens to a height in the chart. */
  y(tokens: number): number;
}

function Bars({ slots, breaks, y }: PlotProps): ReactNode {
  const paths = { read: '', written: '', rewritten: '', uncached: '', simulated: '', broken: '', rebuilt: '' };
  for (const { bar, left, right } of slots) {
    // Gaps between thin bars would shimmer.
    const end = right - left > 5 ? right - 1 : right;
    const middle = (left + end) / 2;
    const part = (from: number, to: number): string => `M${left} ${y(from)}H${end}V${y(to)}H${left}z`;
    const loss = breaks.get(bar.id);
    paths.read += part(0, bar.read);
    paths[loss && !loss.expected ? 'rewritten' : 'written'] += part(bar.read, bar.read + bar.written);
    paths.uncached += part(bar.read + bar.written, sizeOf(bar));
    if (bar.agrees === false)
      paths.simulated += `M${middle - 2.5} ${y(bar.simulated ?? 0)}a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0`;
    if (loss) paths[loss.expected ? 'rebuilt' : 'broken'] += `M${middle - 4} ${y(sizeOf(bar)) - 9}h8l-4 6z`;
  }
  return Object.entries(paths).map(([series, d]) => <path key={series} className={styles[series]} d={d} />);
}

/** The entry that waits through each pause: pale while it lives, and hatched once it has expired. */
function Pauses({ slots, y }: Omit<PlotProps, 'breaks'>): ReactNode {
  const paths = { waiting: '', expiry: '', expired: '' };
  for (const [at, { pause }] of slots.entries()) {
    const before = slots[at - 1]?.bar;
    if (!pause || !before) continue;
    const { left, right, expiry } = pause;
    const level = y(before.read + before.written);
    paths.waiting += `M${left} ${level}H${expiry ?? right}V${BASE}H${left}z`;
    if (expiry === null) continue;
    paths.expired += `M${expiry} ${level}H${right - 1}V${BASE}H${expiry}z`;
    paths.expiry += `M${expiry} ${level}V${BASE}`;
  }
  return Object.entries(paths).map(([part, d]) => <path key={part} className={styles[part]} d={d} />);
}

/** The lengths of the longest pauses, and clock times where there is room between them. */
function Axis({ slots, end }: { slots: Slot[]; end: number }): ReactNode {
  const pauses = slots.flatMap(({ pause }) => (pause && pause.milliseconds > 240_000 ? [pause] : []));
  const lengths = pauses
    .sort((a, b) => b.milliseconds - a.milliseconds)
    .map(({ left, right, milliseconds }) => ({
      x: (left + right) / 2,
      text: formatDuration(Math.round(milliseconds / 60_000) * 60_000),
      idle: true,
    }));
  const times = slots.map(({ left, bar }) => ({
    x: Math.max(TICK_MARGIN, Math.min(left, end - TICK_MARGIN)),
    text: formatTime(bar.time).slice(0, 5),
    idle: false,
  }));
  const distinct = times.filter(({ text }, at) => text !== times[at - 1]?.text);
  return spaced([...lengths, ...distinct], ({ x }) => x, TICK_SPACING).map(({ x, text, idle }) => (
    <text key={x} x={x} y={BASE + 13} className={idle ? styles.idle : styles.tick}>
      {text}
    </text>
  ));
}

function describe(bar: CacheBar, loss: PricedBreak | undefined): string {
  const simulated = bar.agrees === false ? ` (simulated ${formatTokens(bar.simulated)})` : '';
  const parts = `${formatTokens(bar.read)} read${simulated}, ${formatTokens(bar.written)} written, ${formatTokens(bar.uncached)} uncached`;
  return `Request ${formatCount(bar.index + 1)} at ${formatTime(bar.time)}: ${parts}${loss ? `. ${CAUSE_LABELS[loss.cause]}` : ''}`;
}

function Legend(): ReactNode {
  const keys = { ...SERIES, waiting: 'Idle', expired: 'Expired', simulated: 'Simulated' };
  return Object.entries(keys).map(([series, label]) => (
    <span key={series} data-series={series}>
      {label}
    </span>
  ));
}

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

/** One bar a request of a conversation, on a time axis whose pauses are folded. Only the bars in sight are drawn. */
export function RequestChart({ overview, chosen }: { overview: CacheOverview; chosen: string }): ReactNode {
  const { bars } = overview;
  const [ref, { width }] = useElementSize();
  const scroller = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const [hovered, setHovered] = useState<CacheBar>();
  const slots = useMemo(() => layOut(bars, width), [bars, width]);
  const breaks = useMemo(() => new Map(overview.breaks.map((loss) => [loss.request, loss])), [overview]);
  const peak = useMemo(() => bars.reduce((most, bar) => Math.max(most, sizeOf(bar), bar.simulated ?? 0), 1), [bars]);
  const y = (tokens: number): number => BASE - (tokens / peak) * (BASE - TOP);
  const position = slots.findIndex(({ bar }) => bar.id === chosen);
  const slot = slots[position];
  const length = Math.max(width, Math.floor(slots.at(-1)?.right ?? 0));
  const visible = slots.filter(({ left, right }) => right > scrolled - width / 4 && left < scrolled + width * 1.25);

  useEffect(() => {
    const view = scroller.current;
    if (!view || !slot) return;
    if (slot.left < view.scrollLeft || slot.right > view.scrollLeft + width) view.scrollLeft = slot.left - width / 2;
  }, [slot, width]);

  const point = ({ currentTarget, clientX, buttons }: PointerEvent): void => {
    const x = clientX - currentTarget.getBoundingClientRect().left;
    const { bar } = visible.find(({ right }) => x < right) ?? visible.at(-1) ?? {};
    setHovered(bar);
    if (bar && buttons === 1) setPlayhead(bar.id);
  };
  const step = (event: KeyboardEvent): void => {
    const by = event.altKey ? undefined : KEY_STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    setPlayhead(bars[Math.min(bars.length - 1, Math.max(0, position + by))]?.id ?? chosen);
  };

  return (
    <div ref={ref} className={styles.chart}>
      <div className={styles.legend}>
        {hovered ? (
          <output className="truncate numeric">{describe(hovered, breaks.get(hovered.id))}</output>
        ) : (
          <>
            <Legend />
            <span className={styles.peak}>Tallest: {formatTokens(peak)} tokens</span>
          </>
        )}
      </div>
      <div
        ref={scroller}
        role="slider"
        tabIndex={0}
        aria-label="Request"
        aria-valuemin={1}
        aria-valuemax={bars.length}
        aria-valuenow={Math.max(1, position + 1)}
        aria-valuetext={slot && describe(slot.bar, breaks.get(chosen))}
        className={styles.scroller}
        onKeyDown={step}
        onScroll={(event) => setScrolled(event.currentTarget.scrollLeft)}
      >
        <svg
          aria-hidden="true"
          width={length}
          height={HEIGHT}
          onPointerDown={point}
          onPointerMove={point}
          onPointerLeave={() => setHovered(undefined)}
        >
          <Hatch id="cache-expired" />
          <path className={styles.grid} d={`M${scrolled} ${TOP - 0.5}h${width}M${scrolled} ${BASE + 0.5}h${width}`} />
          <Pauses slots={visible} y={y} />
          <Bars slots={visible} breaks={breaks} y={y} />
          {slot && (
            <rect
              className={styles.chosen}
              x={slot.left - 1.5}
              y={1}
              width={slot.right - slot.left + 2}
              height={BASE + 1}
              rx={2}
            />
          )}
          <Axis slots={visible} end={length} />
        </svg>
      </div>
    </div>
  );
}
