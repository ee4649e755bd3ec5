import { readToken } from '#renderer/theme/theme.ts';
import type { CacheBand } from '#shared/api/cache.ts';
import type { Series } from '#shared/context/chart.ts';
import { CATEGORIES } from '#shared/context/types.ts';
import { formatCount, formatTime, formatTokens } from '#shared/format.ts';
import { across, roundStep, type Slice, slices, type Viewport } from './viewport.ts';

/** In CSS pixels. The plot starts after the gutter; rows are given by their tops. */
export const LAYOUT = { gutter: 44, chart: 18, baseline: 94, band: 97, bandHeight: 6, axis: 106, height: 120 };

export const CLIFF_LABELS: Record<Series['cliffs'][number]['transition'], string> = {
  compaction: 'Compaction',
  clearing: 'Results cleared',
  'silent-shrink': 'Shrank silently',
  rewind: 'Rewind',
  rewrite: 'History changed',
};

export interface Scene {
  series: Series;
  band: CacheBand | undefined;
  viewport: Viewport;
  /** Of the plot. */
  width: number;
}

type Pen = CanvasRenderingContext2D;

/** A slice, drawn as its largest request so that no peak is lost. */
interface Column extends Slice {
  tokens: number;
  /** The running total at the top of each category. */
  tops: number[];
  cliff: boolean;
}

const TICK_SPACING = 110;

function columnsOf({ series: { tokens, totals, cliffs, ids }, viewport, width }: Scene): Column[] {
  const drops = new Set(cliffs.map(({ at }) => at));
  return slices(viewport, ids.length, width).map((slice) => {
    const sizes = tokens.slice(slice.first, slice.last + 1);
    const largest = Math.max(...sizes);
    const row = (slice.first + sizes.indexOf(largest)) * CATEGORIES.length;
    let reached = 0;
    const tops = totals.slice(row, row + CATEGORIES.length).map((part) => (reached += part));
    return { ...slice, tokens: largest, tops, cliff: drops.has(slice.first) };
  });
}

/** Level across each request, easing into the next, and sheer at a cliff. */
function outline(columns: readonly Column[], level: (column: Column) => number): Path2D {
  const path = new Path2D();
  let before: number | null = null;
  for (const column of columns) {
    const { left, right, cliff } = column;
    const y = level(column);
    const ease = cliff || right - left < 4 ? 0 : Math.min(0.45 * (right - left), 12);
    if (before === null) path.moveTo(left, y);
    else if (before !== y) {
      path.lineTo(left - ease, before);
      path.bezierCurveTo(left, before, left, y, left + ease, y);
    }
    before = y;
  }
  path.lineTo(columns.at(-1)?.right ?? 0, before ?? 0);
  return path;
}

function paint(pen: Pen, path: Path2D, token: string, opacity: number = 1): void {
  pen.fillStyle = readToken(token);
  pen.globalAlpha = opacity;
  pen.fill(path);
  pen.globalAlpha = 1;
}

function hatching(pen: Pen): CanvasPattern | string {
  const tile = new OffscreenCanvas(6, 6);
  const stroke = tile.getContext('2d');
  if (stroke) stroke.strokeStyle = readToken('--hatch-line');
  stroke?.stroke(new Path2D('M-1 7L7 -1M-1 1L1 -1M5 7L7 5'));
  return pen.createPattern(tile, 'repeat') ?? 'transparent';
}

/** Each layer is filled down to the baseline, the top one first, so no seam shows between them. */
function drawLayers(pen: Pen, columns: readonly Column[], y: (tokens: number) => number): void {
  for (const [layer, category] of [...CATEGORIES.entries()].reverse()) {
    if (columns.every(({ tops }) => tops[layer] === (tops[layer - 1] ?? 0))) continue;
    const area = outline(columns, ({ tops }) => y(tops[layer] ?? 0));
    area.lineTo(columns.at(-1)?.right ?? 0, LAYOUT.baseline);
    area.lineTo(columns[0]?.left ?? 0, LAYOUT.baseline);
    paint(pen, area, `--category-${category}`);
    if (category !== 'unrecorded') continue;
    pen.fillStyle = hatching(pen);
    pen.fill(area);
  }
  const seams = new Path2D();
  for (const { left, right } of columns) {
    if (right - left >= 7) seams.rect(Math.round(left), LAYOUT.chart, 1, LAYOUT.baseline - LAYOUT.chart);
  }
  paint(pen, seams, '--bg', 0.22);
}

function drawCliffs(pen: Pen, { series, viewport, width }: Scene, y: (tokens: number) => number): void {
  const marks = series.cliffs
    .map(({ at, transition }) => ({ at, transition, x: Math.round(width * across(viewport, at)) + 0.5 }))
    .filter(({ x }) => x > 0 && x < width);
  // Labels start beyond the playhead, which often rests just after a cliff.
  const inset = 6 + width / viewport.span / 2;
  pen.strokeStyle = readToken('--fg-muted');
  // Strong enough to read through the veil over later requests.
  pen.fillStyle = readToken('--fg');
  pen.textAlign = 'left';
  pen.setLineDash([2, 2]);
  for (const [number, { at, transition, x }] of marks.entries()) {
    const room = (marks[number + 1]?.x ?? width) - x;
    if (room < 5) continue;
    const lost = (series.tokens[at - 1] ?? 0) - (series.tokens[at] ?? 0);
    const figure = lost > 0 ? `−${formatTokens(lost)}` : '';
    const clear = (text: string): boolean => {
      const reach = pen.measureText(text).width + inset + 5;
      const under = series.tokens[Math.floor(at + (reach * viewport.span) / width)] ?? 0;
      return reach < room && y(under) > LAYOUT.chart + 16;
    };
    const label = [`${CLIFF_LABELS[transition]} ${figure}`, figure].find(clear);
    const top = label ? LAYOUT.chart : y(series.tokens[at - 1] ?? 0) - 6;
    pen.stroke(new Path2D(`M${x} ${Math.max(top, LAYOUT.chart)}V${LAYOUT.baseline}`));
    if (label) pen.fillText(label, x + inset, LAYOUT.chart + 10);
  }
  pen.setLineDash([]);
}

/** Filled to the share read from the cache, with a notch under each break. */
function drawBand(pen: Pen, { series, band, viewport, width }: Scene, columns: readonly Column[]): void {
  const { band: top, bandHeight } = LAYOUT;
  const breaks = new Map(band?.breaks.map(({ index, expected }) => [index, expected]));
  const [track, hit, lost, rebuilt] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  const half = viewport.span > width ? 1.5 : 4;
  for (const { first, last, left, right } of columns) {
    const indexes = series.indexes.slice(first, last + 1);
    const shares = indexes.flatMap((index) => band?.read[index] ?? []);
    if (shares.length === 0) continue;
    const span = right - left - (right - left >= 7 ? 1 : 0);
    const filled = (bandHeight * Math.min(...shares)) / 100;
    track.rect(left, top, span, bandHeight);
    hit.rect(left, top + bandHeight - filled, span, filled);
    const expected = indexes.flatMap((index) => breaks.get(index) ?? []);
    if (expected.length === 0) continue;
    const notch = new Path2D(`M${(left + right) / 2} ${top}l${half} ${bandHeight + 2}h${-2 * half}z`);
    (expected.every(Boolean) ? rebuilt : lost).addPath(notch);
  }
  paint(pen, track, '--border');
  paint(pen, hit, '--success', 0.45);
  paint(pen, rebuilt, '--fg-muted');
  paint(pen, lost, '--warning');
}

function drawAxis(pen: Pen, { series, viewport, width }: Scene): void {
  const step = roundStep((viewport.span * TICK_SPACING) / width);
  pen.textAlign = 'center';
  pen.fillStyle = readToken('--fg-muted');
  for (let at = Math.ceil((viewport.start + 1) / step) * step - 1; at < viewport.start + viewport.span; at += step) {
    const [index, time] = [series.indexes[at], series.times[at]];
    if (index === undefined) return;
    const label = `${formatCount(index + 1)}${time ? ` · ${formatTime(time).slice(0, 5)}` : ''}`;
    const [x, half] = [width * across(viewport, at + 0.5), pen.measureText(label).width / 2];
    if (x > half && x + half < width) pen.fillText(label, x, LAYOUT.axis + 7);
  }
}

function drawScale(pen: Pen, { width, band }: Scene, most: number, y: (tokens: number) => number): void {
  const step = roundStep(most / 4);
  pen.textAlign = 'right';
  for (let tokens = step; tokens <= most; tokens += step) {
    pen.fillStyle = readToken('--border');
    pen.fillRect(-3, Math.round(y(tokens)), width + 3, 1);
    pen.fillStyle = readToken('--fg-muted');
    pen.fillText(formatTokens(tokens), -7, Math.round(y(tokens)) + 1);
  }
  pen.fillStyle = readToken('--fg-muted');
  if (band?.read.some((share) => share !== null)) pen.fillText('cache', -7, LAYOUT.band + 3);
}

export function draw(canvas: HTMLCanvasElement, scene: Scene): void {
  canvas.width = Math.round((LAYOUT.gutter + scene.width) * devicePixelRatio);
  canvas.height = Math.round(LAYOUT.height * devicePixelRatio);
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(LAYOUT.gutter, 0);
  pen.font = `10px ${readToken('--font')}`;
  pen.textBaseline = 'middle';

  const columns = columnsOf(scene);
  const most = Math.max(1, ...columns.map(({ tokens }) => tokens));
  const y = (tokens: number): number => LAYOUT.baseline - (tokens / most) * (LAYOUT.baseline - LAYOUT.chart);
  drawScale(pen, scene, most, y);
  pen.clip(new Path2D(`M0 0h${scene.width}V${LAYOUT.height}H0z`));
  drawLayers(pen, columns, y);
  drawCliffs(pen, scene, y);
  drawBand(pen, scene, columns);
  drawAxis(pen, scene);
}
