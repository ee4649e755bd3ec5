import { formatTokens } from '#shared/format.ts';
import type { BlockOf } from '#shared/report/model.ts';
import { SERIES_LABELS, sum } from './figures.ts';
import { html, type Markup } from './markup.ts';

const WIDTH = 800;
const ROW = 28;
const LABEL = 150;
const TOTAL = 60;

const round = (value: number): number => Math.round(value * 10) / 10;

const chart = (label: string, height: number, content: Markup[]): Markup =>
  html`<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${label}">${content}</svg>`;

export function barsChart({ caption, series, rows }: BlockOf<'bars'>): Markup {
  const scale = (WIDTH - LABEL - TOTAL) / Math.max(1, ...rows.map(({ values }) => sum(values)));
  const bars = rows.map(({ label, values }, row) => {
    const [top, baseline] = [row * ROW + 3, row * ROW + 18];
    const left = (index: number): number => round(LABEL + sum(values.slice(0, index)) * scale);
    const parts = series.map(
      (name, index) =>
        html`<rect class="c-${name}" x="${left(index)}" y="${top}" width="${round((values[index] ?? 0) * scale)}" height="${ROW - 6}"/>`,
    );
    return html`<text y="${baseline}">${label}</text>${parts}<text class="muted" x="${left(values.length) + 6}" y="${baseline}">${formatTokens(sum(values))}</text>`;
  });
  const legend = series.map((name) => html`<span><i class="c-${name}"></i>${SERIES_LABELS[name]}</span>`);
  return html`${chart(caption, rows.length * ROW, bars)}<p class="legend">${legend}</p>`;
}

export function flowChart({ caption }: BlockOf<'flow'>): Markup {
  return chart(caption, 0, []);
}
