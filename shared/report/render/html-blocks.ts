import { formatCount } from '#shared/format.ts';
import type { Block, BlockOf } from '#shared/report/model.ts';
import { type Figures, figuresOf, isNumeric } from './figures.ts';
import { barsChart, flowChart } from './html-charts.ts';
import { html, type Markup, prose, verbatim } from './markup.ts';
import { diffExtent, extent, isSelfNumbered, omissionNotice, sourceLines, withGaps } from './wording.ts';

function row(style: string, gutters: (number | string | null)[], text: string): Markup {
  const cells = gutters.map((gutter) => html`<td class="n">${gutter}</td>`);
  return html`<tr${style && html` class="${style}"`}>${cells}<td>${verbatim(text)}</td></tr>\n`;
}

const listing = (rows: Markup[], remark: string): Markup =>
  html`<table class="lines" role="presentation">\n${rows}</table>${remark && html`<p>${remark}</p>`}`;

function excerpt(block: BlockOf<'excerpt'>): Markup {
  const numbered = !isSelfNumbered(block);
  const rows = withGaps(block.lines, ({ number }) => [number]).map((line) =>
    line
      ? row(line.marked ? 'marked' : '', [numbered ? line.number : null, line.marked ? '›' : null], line.text)
      : row('jump', ['⋯', null], ''),
  );
  return listing(rows, extent(block));
}

function diff(block: BlockOf<'diff'>): Markup {
  const rows = withGaps(block.lines, ({ before, after }) => [before, after]).map((line) => {
    if (!line) return row('jump', ['⋯', '⋯', null], '');
    const [style, sign] = line.before === null ? ['added', '+'] : line.after === null ? ['removed', '−'] : ['', null];
    return row(style, [line.before, line.after, sign], line.text);
  });
  return listing(rows, diffExtent(block));
}

function table(figures: Figures): Markup {
  const heads = figures.columns.map(
    (name, column) => html`<th${isNumeric(figures, column) && html` class="figure"`}>${verbatim(name)}</th>`,
  );
  const cell = (value: string | number | null): Markup =>
    typeof value === 'string'
      ? html`<td${/\S{28}/.test(value) && html` class="long"`}>${prose(value)}</td>`
      : html`<td class="figure">${formatCount(value)}</td>`;
  return html`<table class="data"><tr>${heads}</tr>\n${figures.rows.map((cells) => html`<tr>${cells.map(cell)}</tr>\n`)}</table>`;
}

function body(block: Block): Markup {
  switch (block.type) {
    case 'excerpt':
      return excerpt(block);
    case 'diff':
      return diff(block);
    case 'table':
      return table(block);
    case 'bars':
      return html`${barsChart(block)}${table(figuresOf(block))}`;
    case 'flow':
      return html`${flowChart(block)}${table(figuresOf(block))}`;
    case 'image':
      return html`<img src="${block.dataUrl}" alt="${block.caption}">`;
    case 'omitted':
      return html`<p>${omissionNotice(block.reason)}</p>`;
  }
}

export function blockHtml(block: Block): Markup {
  const sources = sourceLines(block).map((line) => html`<div class="source">${verbatim(line)}</div>`);
  return html`<figure><figcaption><b>${prose(block.caption)}</b>${sources}</figcaption>\n${body(block)}</figure>\n`;
}
