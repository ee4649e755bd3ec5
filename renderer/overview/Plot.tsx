import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type WheelEvent,
} from 'react';
import { useTheme } from '#renderer/theme/theme.ts';
import { useElementSize } from '#renderer/ui/index.ts';
import type { CacheBand } from '#shared/api/cache.ts';
import type { Series } from '#shared/context/chart.ts';
import { draw, LAYOUT } from './draw.ts';
import styles from './Overview.module.css';
import { type Pin, Pins } from './Pins.tsx';
import { Readout, requestName, sizeAt } from './Readout.tsx';
import { across, clamp, type Viewport, zoomed } from './viewport.ts';

interface PlotProps {
  series: Series;
  band: CacheBand | undefined;
  pins: readonly Pin[];
  viewport: Viewport;
  /** The playhead's position. */
  at: number;
  onMove(at: number): void;
  onViewport(change: (viewport: Viewport) => Viewport): void;
}

/** Wheel travel, in pixels, that doubles the zoom. */
const WHEEL_DOUBLING = 240;

const percent = (share: number): string => `${100 * clamp(share, 0, 1)}%`;

function placeOf({ clientX, currentTarget }: PointerEvent | WheelEvent): number {
  const { left, width } = currentTarget.getBoundingClientRect();
  return clamp((clientX - left) / width, 0, 0.9999);
}

function Chart({
  series,
  band,
  viewport,
  width,
}: Pick<PlotProps, 'series' | 'band' | 'viewport'> & { width: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const [fontsReady, setFontsReady] = useState(false);
  useEffect(() => void document.fonts.ready.then(() => setFontsReady(true)), []);
  // The drawing reads the theme's colours and font.
  useLayoutEffect(() => {
    if (canvas.current && width > 0) draw(canvas.current, { series, band, viewport, width });
  }, [series, band, viewport, width, theme, fontsReady]);
  return <canvas ref={canvas} style={{ left: -LAYOUT.gutter, width: LAYOUT.gutter + width, height: LAYOUT.height }} />;
}

/** The chart and what lies over it. Only a zoom redraws the canvas: the playhead and the read-out are elements. */
export function Plot({ series, band, pins, viewport, at, onMove, onViewport }: PlotProps): ReactNode {
  const [ref, { width }] = useElementSize();
  const [pointer, setPointer] = useState<number | null>(null);
  const [drag, setDrag] = useState<{ from: number; selects: boolean } | null>(null);
  const count = series.ids.length;
  const positionAt = (place: number): number => viewport.start + place * viewport.span;
  const requestAt = (place: number): number => Math.min(count - 1, Math.floor(positionAt(place)));
  const stretch = (from: number, to: number): { left: string; right: string } => ({
    left: percent(from),
    right: percent(1 - to),
  });
  const column = (position: number): { left: string; right: string } =>
    stretch(across(viewport, position), across(viewport, position + 1));

  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ from: placeOf(event), selects: event.shiftKey });
    if (!event.shiftKey) onMove(requestAt(placeOf(event)));
  };
  const onPointerMove = (event: PointerEvent): void => {
    setPointer(placeOf(event));
    if (drag && !drag.selects) onMove(requestAt(placeOf(event)));
  };
  const onPointerUp = (event: PointerEvent): void => {
    if (!drag?.selects) return;
    const [from, to] = [positionAt(drag.from), positionAt(placeOf(event))];
    if (from !== to) onViewport(() => ({ start: Math.min(from, to), span: Math.abs(to - from) }));
  };
  const onWheel = (event: WheelEvent): void => {
    const { deltaX, deltaY, shiftKey } = event;
    const place = placeOf(event);
    onViewport((view) =>
      shiftKey || Math.abs(deltaX) > Math.abs(deltaY)
        ? { ...view, start: view.start + ((deltaX || deltaY) * view.span) / width }
        : zoomed(view, 2 ** (-deltaY / WHEEL_DOUBLING), view.start + place * view.span),
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.ceil(viewport.span / 10);
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -page,
      PageUp: page,
      Home: -count,
      End: count,
    };
    const step = steps[event.key];
    if (step === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    onMove(at + step * (event.shiftKey ? 10 : 1));
  };

  const head = across(viewport, at + 0.5);
  return (
    <div ref={ref} className={styles.plot} style={{ height: LAYOUT.height, marginLeft: LAYOUT.gutter }}>
      <Chart series={series} band={band} viewport={viewport} width={width} />
      <div
        role="slider"
        tabIndex={0}
        className={styles.slider}
        aria-label="Playhead"
        aria-valuemin={1}
        aria-valuemax={count}
        aria-valuenow={at + 1}
        aria-valuetext={`${requestName(series, at)}, ${sizeAt(series, at)}`}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onLostPointerCapture={() => setDrag(null)}
        onPointerLeave={() => setPointer(null)}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
      >
        <div className={styles.future} style={stretch(across(viewport, at + 1), 1)} />
        {pointer !== null && !drag && <div className={styles.hover} style={column(requestAt(pointer))} />}
        {pointer !== null && drag?.selects && (
          <div className={styles.range} style={stretch(Math.min(drag.from, pointer), Math.max(drag.from, pointer))} />
        )}
        {head >= 0 && head <= 1 && <div className={styles.playhead} style={{ left: percent(head) }} />}
      </div>
      <Pins pins={pins} viewport={viewport} width={width} />
      {viewport.span < count && (
        <div className={styles.extent} style={stretch(viewport.start / count, positionAt(1) / count)} />
      )}
      {pointer !== null && !drag && <Readout series={series} band={band} at={requestAt(pointer)} place={pointer} />}
    </div>
  );
}
