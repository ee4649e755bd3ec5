import { structuredPatch } from 'diff';
import type { Explanation } from '#shared/api/files.ts';
import type {
  ComparedSide,
  Comparison,
  FileList,
  Lifeline,
  StaleStretch,
  Trace,
  TraceHit,
} from '#shared/files/results.ts';
import { formatDateTime, formatPercent, formatTime, plural } from '#shared/format.ts';
import type { NoteOrigin } from '#shared/memory/types.ts';
import { labelOf } from '#shared/transcript/text.ts';
import { table } from './table.ts';

/** Past this many changed lines, finding the shortest diff takes too long. */
const MAX_EDITS = 5000;

function patchLines(left: ComparedSide, right: ComparedSide): string[] {
  const patch = structuredPatch(
    '',
    '',
    `${left.text.replace(/\n$/, '')}\n`,
    `${right.text.replace(/\n$/, '')}\n`,
    '',
    '',
    { context: 3, maxEditLength: MAX_EDITS },
  );
  if (!patch) return ['The two differ in too many lines to list.'];
  const inFile = ({ lineNumbers }: ComparedSide, line: number): number =>
    lineNumbers?.slice(line - 1).find((number) => number !== null) ?? line;
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${inFile(left, oldStart)},${oldLines} +${inFile(right, newStart)},${newLines} @@`,
    ...lines,
  ]);
}

export function comparisonText({ name, status, message, left, right }: Comparison): string {
  const heading = `${name}: ${status}\n${message}`;
  if (status !== 'changed' || !left || !right) return heading;
  const title = ({ version }: ComparedSide): string => `${version.label} (${formatDateTime(version.time)})`;
  return [heading, '', `--- ${title(left)}`, `+++ ${title(right)}`, ...patchLines(left, right)].join('\n');
}

export function fileTable({ files }: FileList): string {
  const rows = files.map(({ name, versions, spans }) => {
    const own = versions.filter(({ origin }) => origin === 'edit' || origin === 'write').length;
    return [name, versions.length - own, own, spans.length, spans.flatMap(({ uses }) => uses).length];
  });
  return table(
    ['File', 'Copies', 'Edits', 'Went stale', 'Stale uses'],
    rows,
    'The model held no file in this session.',
  );
}

function chainText({ chain, agent, duringSession }: StaleStretch): string {
  const heading = duringSession
    ? `Out of date${agent ? ` in subagent ${agent}` : ''}:`
    : 'Changed since, perhaps only after the session:';
  const links = chain.map(
    ({ title, detail, evidence, at }) =>
      `  → ${title} (${evidence}${at?.source ? `, line ${at.source.line}` : ''}). ${detail}`,
  );
  return [heading, ...links].join('\n');
}

export function lifelineText({ path, versions, stretches, requests }: Lifeline): string {
  const rows = versions.map(({ side, revision, label, time, position, evidence, source, agent }, at) => [
    at + 1,
    side === 'model' && agent ? 'subagent' : side,
    revision === null ? '?' : `v${revision}`,
    label,
    formatDateTime(time),
    position < requests ? position + 1 : null,
    evidence,
    source?.line,
  ]);
  const listing = table(['#', 'Side', 'Text', 'Version', 'Time', 'Next request', 'Evidence', 'Line'], rows);
  return [path, listing, ...stretches.map(chainText)].join('\n\n');
}

const stateOf = ({ item, freshness }: TraceHit): string =>
  `${freshness.replace('-', ' ')}${item === null ? ', dropped' : ''}`;

function noteText({ name, quote, evidence, author }: NoteOrigin): string {
  const written = author
    ? `Written in session ${author.session} (${author.title}).`
    : 'No archived session shows who wrote it.';
  const asked = author?.prompt ? ` The user had said: ${labelOf(author.prompt.text)}` : '';
  return `Memory note ${name} says (${evidence}): ${quote}\n${written}${asked}`;
}

export function traceText({ summary, hits, dropped, more }: Trace, notes: NoteOrigin[]): string {
  const all = [...hits, ...dropped];
  const rows = all.map((hit) => [
    formatPercent(hit.score),
    stateOf(hit),
    hit.category,
    hit.label,
    formatTime(hit.time),
    hit.source?.line,
  ]);
  const suspect = all.find(({ freshness }) => freshness !== 'current');
  return [
    summary,
    table(['Match', 'State', 'Category', 'Item', 'Time', 'Line'], rows, ''),
    more > 0 && `And ${plural(more, 'weaker match', 'weaker matches')}.`,
    suspect && `${suspect.label}: ${suspect.reason}`,
    ...notes.map(noteText),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function explanationText({ traces, findings }: Explanation): string {
  const rows = traces.map(({ text, hits, dropped }) => {
    const best = hits[0] ?? dropped[0];
    return [
      labelOf(text).slice(0, 60),
      best ? stateOf(best) : 'not in the context',
      best && formatPercent(best.score),
      best?.label,
    ];
  });
  return [
    table(['Code or name', 'State', 'Match', 'Best source'], rows, 'It holds no code or names to trace.'),
    table(
      ['Severity', 'Finding in force'],
      findings.map(({ severity, title }) => [severity, title]),
      'No finding is in force.',
    ),
  ].join('\n\n');
}
