import { plural } from '#shared/format.ts';
import { clip } from '#shared/report/excerpt.ts';
import type { Block, BlockOf, Exhibit, Report } from '#shared/report/model.ts';
import { figuresOf } from './figures.ts';
import { code, fenced, inline, paragraphs, table } from './markdown-text.ts';
import {
  byline,
  diffExtent,
  EVIDENCE_KEY,
  exhibitLabels,
  exhibitReference,
  extent,
  HEADINGS,
  isSelfNumbered,
  NOTHING_UNVERIFIED,
  omissionNotice,
  redactionNotice,
  sessionFacts,
  sourceLines,
  timelineTimes,
  withGaps,
} from './wording.ts';

/** The longest body that GitHub takes for an issue. */
const ISSUE_LIMIT = 65_536;

/** The lines that a block may take, tried in turn until the report fits. */
const ALLOWANCES = [Number.POSITIVE_INFINITY, 48, 16, 6, 0];

const NARROW_COLUMNS = 200;

type Part = string | false;

const stack = (parts: Part[]): string => parts.filter(Boolean).join('\n\n');

const small = (lines: string[]): Part => lines.length > 0 && `<sub>${lines.map(code).join('<br>')}</sub>`;

function excerptLines(block: BlockOf<'excerpt'>): string[] {
  const { lines } = block;
  const numbered = !isSelfNumbered(block);
  const width = String(lines.at(-1)?.number).length;
  return withGaps(lines, ({ number }) => [number]).map((line) =>
    line ? `${numbered ? String(line.number).padStart(width) : ''}${line.marked ? '›' : ' '} ${line.text}` : '⋯',
  );
}

function diffLines({ lines }: BlockOf<'diff'>): string[] {
  return withGaps(lines, ({ before, after }) => [before, after]).flatMap((line, index, all) => {
    if (!line) return [];
    const text = `${line.before === null ? '+' : line.after === null ? '-' : ' '}${line.text}`;
    return all[index - 1] ? text : [`@@ line ${line.before ?? line.after} @@`, text];
  });
}

function listing(language: string, lines: string[], remark: string, allowance: number): string {
  const kept = lines
    .slice(0, allowance)
    .map((line) => (Number.isFinite(allowance) ? clip(line, NARROW_COLUMNS) : line));
  const cut = kept.length < lines.length ? `${plural(lines.length - kept.length, 'line')} cut to fit. ` : '';
  return stack([kept.length > 0 && fenced(language, kept), cut + remark]);
}

function body(block: Block, allowance: number): string {
  if (block.type === 'excerpt') return listing('text', excerptLines(block), extent(block), allowance);
  if (block.type === 'diff') return listing('diff', diffLines(block), diffExtent(block), allowance);
  if (block.type === 'image') return 'The image is in the HTML and PDF forms of this report.';
  if (block.type === 'omitted') return omissionNotice(block.reason);
  const { columns, rows } = block.type === 'table' ? block : figuresOf(block);
  const cut = rows.length - allowance;
  return stack([table({ columns, rows: rows.slice(0, allowance) }), cut > 0 && `${plural(cut, 'row')} cut to fit.`]);
}

function exhibitText(exhibit: Exhibit, index: number, allowance: number): string {
  const blocks = allowance > 0 ? exhibit.blocks : [];
  return stack([
    `### Exhibit ${index + 1}: ${inline(exhibit.claim)}`,
    `**${exhibitLabels(exhibit).join(' · ')}**`,
    paragraphs(exhibit.detail),
    exhibit.note !== '' && paragraphs(`Author's note: ${exhibit.note}`).replace(/^/gm, '> '),
    ...blocks.map((block) =>
      stack([`#### ${inline(block.caption)}`, small(sourceLines(block)), body(block, allowance)]),
    ),
    small(exhibitReference(exhibit).split('\n')),
  ]);
}

function timeline(report: Report): Part {
  const times = timelineTimes(report);
  const entries = report.timeline.map(
    ({ what, quote, exhibit }, index) =>
      `- **${times[index]}** ${inline(what)}${quote ? `: ${code(quote.text)}` : ''} (Exhibit ${exhibit})`,
  );
  return entries.join('\n');
}

const list = (items: string[]): string => items.map((item) => `- ${inline(item)}`).join('\n');

const section = (heading: string, content: Part): Part => Boolean(content) && `## ${heading}\n\n${content}`;

function page(report: Report, allowance: number, shown: number): string {
  const { exhibits, sessions } = report;
  const environment = sessions.map((session) =>
    table({ columns: ['Title', session.title], rows: sessionFacts(session) }),
  );
  const shortened = `Shortened to fit a GitHub issue${shown < exhibits.length ? `, without the last ${plural(exhibits.length - shown, 'exhibit')}` : ''}. The HTML form has it all.`;
  return `${stack([
    `# ${inline(report.title)}`,
    inline(byline(report)),
    section(HEADINGS.summary, paragraphs(report.summary)),
    section(HEADINGS.timeline, timeline(report)),
    section(
      HEADINGS.exhibits,
      stack(exhibits.slice(0, shown).map((exhibit, index) => exhibitText(exhibit, index, allowance))),
    ),
    Number.isFinite(allowance) && shortened,
    section(HEADINGS.unverified, list(report.unverified) || (exhibits.length > 0 && NOTHING_UNVERIFIED)),
    section(HEADINGS.actions, list(report.actions)),
    section(HEADINGS.conclusion, paragraphs(report.conclusion)),
    section(HEADINGS.sessions, stack(environment)),
    section(
      HEADINGS.checking,
      `Ask the author for its HTML or JSON form, and run \`afterimage verify FILE\`. ${redactionNotice(report)} ${EVIDENCE_KEY}`,
    ),
    small([`${report.generator} · seal ${report.seal}`]),
  ])}\n`;
}

/** Excerpts give way first, then exhibits from the end. The author's summary and conclusion are never cut. */
export function renderMarkdown(report: Report): string {
  const count = report.exhibits.length;
  for (const allowance of ALLOWANCES) {
    const text = page(report, allowance, count);
    if (text.length <= ISSUE_LIMIT) return text;
  }
  for (let shown = count; ; shown = Math.floor(shown * 0.8)) {
    const text = page(report, 0, shown);
    if (text.length <= ISSUE_LIMIT || shown === 0) return text;
  }
}
