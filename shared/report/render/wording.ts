import { formatCount, plural } from '#shared/format.ts';
import type {
  Block,
  BlockOf,
  Exhibit,
  LogSource,
  Omission,
  QuoteSource,
  Report,
  ReportedSession,
} from '#shared/report/model.ts';
import { placeholdersIn } from '#shared/report/placeholder.ts';
import { baseName } from '#shared/transcript/paths.ts';

export const HEADINGS = {
  summary: 'What happened',
  timeline: 'Timeline (UTC)',
  exhibits: 'Evidence',
  unverified: 'What could not be verified',
  actions: 'What to do',
  conclusion: 'Conclusion',
  sessions: 'Environment',
  checking: 'Checking this report',
};

export const OMISSION_LABELS: Record<Omission, string> = {
  image: 'Images',
  'env-file': 'The contents of .env files',
  'system-prompt': "Claude Code's system prompt and tool definitions",
};

export const omissionNotice = (reason: Omission): string =>
  `Left out. ${OMISSION_LABELS[reason]} stay private by default.`;

export const NOTHING_UNVERIFIED = 'Nothing: the log records every claim above.';

export const EVIDENCE_KEY =
  'Recorded: the log shows it. Inferred: it follows from known behaviour. Unverified: the log cannot show it.';

/** Always UTC, so that the page is the same wherever it is drawn. */
export const utc = (time: number | null): string =>
  time === null ? 'time unknown' : `${new Date(time).toISOString().slice(0, -5).replace('T', ' ')} UTC`;

export const shortPlace = ({ file, line }: LogSource): string =>
  `${baseName(file).replace(/(?<=^[\da-f]{8})[\da-f-]{28}\.jsonl$/, '')}:${line}`;

function describeSource(source: QuoteSource): string {
  if (source.type !== 'disk')
    return [shortPlace(source), source.type === 'event' ? source.kind : source.type, utc(source.time)].join(' · ');
  const hash = source.sha256 ? [`SHA-256 ${source.sha256}`] : [];
  return [`Author's disk: ${source.path}`, utc(source.time), ...hash].join(' · ');
}

export const exhibitLabels = ({ severity, evidence }: Exhibit): string[] =>
  severity ? [severity, evidence] : [evidence];

export function extent({ lines, totalLines }: BlockOf<'excerpt'>): string {
  const isWhole = lines.length === totalLines;
  return lines.length === 0
    ? 'No text.'
    : isWhole
      ? ''
      : `${formatCount(lines.length)} of ${plural(totalLines, 'line')}.`;
}

export const diffExtent = ({ lines, moreChanges }: BlockOf<'diff'>): string =>
  lines.length === 0
    ? 'The two are the same.'
    : moreChanges > 0
      ? `${plural(moreChanges, 'more changed line')} not shown.`
      : '';

/** Null stands where the numbering jumps. */
export function withGaps<Line>(lines: readonly Line[], numbers: (line: Line) => (number | null)[]): (Line | null)[] {
  const last: (number | undefined)[] = [];
  return lines.flatMap((line) => {
    const jumps = numbers(line).map((number, side) => {
      const previous = last[side];
      last[side] = number ?? previous;
      return number !== null && previous !== undefined && number !== previous + 1;
    });
    return jumps.includes(true) ? [null, line] : [line];
  });
}

const listed = (values: string[]): string => values.join(', ') || 'not recorded';

export const sessionFacts = (session: ReportedSession): [name: string, value: string][] => [
  ['Session', session.recordedId],
  ['Folder', session.cwd ?? 'not recorded'],
  ['Period', `${utc(session.started)} to ${utc(session.ended)}`],
  ['Claude Code', listed(session.versions)],
  ['Model', listed(session.models)],
  ['Branch', listed(session.branches)],
  ['Commit', session.commit ? `${session.commit.hash} (${session.commit.evidence})` : 'not recorded'],
];

export function byline({ sessions, created }: Report): string {
  const all = (pick: (session: ReportedSession) => string[]): string => [...new Set(sessions.flatMap(pick))].join(', ');
  const versions = all((session) => session.versions);
  const parts = [
    versions && `Claude Code ${versions}`,
    all((session) => session.models),
    all((session) => session.branches),
  ];
  return [...parts, `exported ${utc(created)}`].filter(Boolean).join(' · ');
}

export function redactionNotice(report: Report): string {
  if (!report.redacted) return 'Redaction was turned off: this report may hold secrets.';
  const count = new Set(placeholdersIn(JSON.stringify(report))).size;
  return count === 0
    ? 'Redaction was on, and found nothing to hide.'
    : `${plural(count, 'value')} ${count === 1 ? 'is' : 'are'} redacted. The same value has the same placeholder throughout.`;
}

/** A time is written in full only where the day changes. */
export function timelineTimes({ timeline }: Report): string[] {
  const times = timeline.map(({ source }) => utc(source.time).replace(' UTC', ''));
  const day = (time = ''): string => time.slice(0, 10);
  return times.map((time, index) => (day(time) === day(times[index - 1]) && /^\d/.test(time) ? time.slice(11) : time));
}

/** Text at even positions, and what stood between backticks at odd ones. */
export const splitAtCode = (text: string): string[] => text.split(/`([^`\n]+)`/);

export function sourceLines(block: Block): string[] {
  if (block.type !== 'diff') return 'source' in block ? [describeSource(block.source)] : [];
  const { before, after } = block;
  return [`− ${before.label} · ${describeSource(before.source)}`, `+ ${after.label} · ${describeSource(after.source)}`];
}

export const exhibitReference = ({ source, sha256 }: Exhibit): string =>
  `${source ? `Source ${source.file}:${source.line}\n` : ''}SHA-256 ${sha256}`;

/** A Read's result has the file's own line numbers, beside which ours would only confuse. */
export const isSelfNumbered = ({ lines }: BlockOf<'excerpt'>): boolean =>
  lines.filter(({ text }) => /^ *\d+[\t→]/.test(text)).length > lines.length / 2;
