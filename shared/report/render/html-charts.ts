import { type FlowNode, layOutFlow } from '#shared/compaction/flow-layout.ts';
import { FATE_NAMES } from '#shared/compaction/types.ts';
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

const FLOW = { left: 190, width: 400, height: 170, node: 10 };

function flowNode(node: FlowNode<string>, style: string, name: string, side: 'start' | 'end'): Markup {
  const [x, labelX] = side === 'end' ? [-FLOW.node, -FLOW.node - 8] : [FLOW.width, FLOW.width + FLOW.node + 8];
  return html`<rect class="c-${style}" x="${x}" y="${round(node.y)}" width="${FLOW.node}" height="${round(node.height)}"/><text x="${labelX}" y="${round(node.labelY + 4)}" text-anchor="${side}">${name} <tspan class="muted">${formatTokens(node.tokens)}</tspan></text>`;
}

export function flowChart({ caption, bands }: BlockOf<'flow'>): Markup {
  const { categories, fates, ribbons, height } = layOutFlow(
    bands.map((band) => ({ ...band, items: 0 })),
    FLOW,
  );
  const shapes = [
    ...ribbons.map(({ band, path }) => html`<path class="c-${band.category}" d="${path}"/>`),
    ...categories.map((node) => flowNode(node, node.key, SERIES_LABELS[node.key], 'end')),
    ...fates.map((node) => flowNode(node, 'fate', FATE_NAMES[node.key], 'start')),
  ];
  return chart(caption, round(height), [html`<g transform="translate(${FLOW.left})">${shapes}</g>`]);
}
