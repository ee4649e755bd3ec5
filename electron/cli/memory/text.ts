import { shortId, table } from '#electron/cli/table.ts';
import { formatDateTime, plural } from '#shared/format.ts';
import {
  DISK_LABELS,
  describeCommit,
  describeGap,
  describeLoaded,
  describeNext,
  describeVersion,
  FOLDER_LABELS,
  USE_LABELS,
} from '#shared/memory/labels.ts';
import {
  type Citation,
  type LoadedInstructions,
  type MemoryOverview,
  type NoteHistory,
  type Problem,
  REGRESSION_VERDICTS,
  type RegressionTable,
  type RetirementPlan,
} from '#shared/memory/types.ts';
import { baseName } from '#shared/transcript/paths.ts';

const CITATIONS_SHOWN = 12;

const paragraphs = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join('\n\n');

function citationLines(label: string, citations: Citation[]): string[] {
  const lines = citations.map(
    ({ path, line, text }) => `  ${label} ${path}${line === null ? '' : `:${line}`}  ${text}`,
  );
  const more = lines.length - CITATIONS_SHOWN;
  return more > 0 ? [...lines.slice(0, CITATIONS_SHOWN), `  … and ${plural(more, 'more line')}`] : lines;
}

export const problemText = ({ kind, title, says, against, advice }: Problem): string =>
  [
    `${kind}: ${title}`,
    ...citationLines(kind === 'memory-truncated' ? 'cut ' : 'says', says),
    ...citationLines('disk', against),
    `  ${advice}`,
  ].join('\n');

export function overviewText({ repository, folders, problems, retirements }: MemoryOverview): string {
  const listings = folders.map(({ path, kind, notes }) => {
    const rows = notes.map((note) => [
      note.name,
      note.isIndex ? 'index' : note.type,
      note.state === 'present'
        ? [...new Set(problems.flatMap(({ kind, note: about }) => (about === note.path ? kind : [])))].join(', ') ||
          'ok'
        : note.state,
      note.description,
    ]);
    return `${FOLDER_LABELS[kind]}: ${path}\n${table(['Note', 'Type', 'State', 'Description'], rows, 'No notes.')}`;
  });
  const retired = retirements.map(({ id, note, time, replacement }) => [
    id,
    baseName(note),
    replacement ? 'reworded' : 'taken out',
    formatDateTime(time),
  ]);
  return paragraphs(
    `Repository: ${repository}`,
    ...listings,
    retired.length > 0 && table(['Retirement', 'Note', 'How', 'When'], retired),
    problems.length > 0 && `${plural(problems.length, 'problem')}: run \`afterimage check\` for both sides of each.`,
  );
}

export function historyText({ path, versions, uses }: NoteHistory): string {
  const told = versions.flatMap((version) => {
    const { number, firstSeen, gap, author, current } = version;
    return [
      gap && `    gap: changed with no recorded write ${describeGap(gap)}`,
      `v${number}  ${formatDateTime(firstSeen)}  ${describeVersion(version)}${current ? ' (current)' : ''}`,
      author && `    session ${shortId(author.session)} “${author.title}”, on ${describeCommit(author)}`,
      author?.prompt && `    the user had said: ${author.prompt.text.replace(/\s+/g, ' ')}`,
    ].filter(Boolean);
  });
  const rows = uses.map(({ session, time, how, evidence, next }) => [
    shortId(session),
    formatDateTime(time),
    USE_LABELS[how],
    evidence,
    describeNext(next),
  ]);
  return paragraphs(
    path,
    told.join('\n'),
    table(['Session', 'When', 'Reached it as', 'Evidence', 'Then'], rows, 'No session is known to have loaded it.'),
  );
}

export function loadedText({ loaded, absent, recorded }: LoadedInstructions): string {
  const rows = loaded.map(({ name, kind, at, evidence, disk, why }) => [
    name,
    kind,
    at?.turn,
    evidence,
    disk && DISK_LABELS[disk.status],
    why,
  ]);
  return paragraphs(
    table(['Loaded', 'Kind', 'Turn', 'Evidence', 'Disk now', 'Why'], rows, 'Nothing is recorded as loaded.'),
    !recorded && 'This format does not record the files that load at start-up.',
    loaded.flatMap(({ name, remark }) => (remark ? `${name}: ${remark}` : [])).join('\n'),
    absent.length > 0 &&
      table(
        ['Not loaded', 'Kind', 'Why'],
        absent.map(({ name, kind, why }) => [name, kind, why]),
      ),
  );
}

export function planText({ changes }: RetirementPlan): string {
  const only = (mark: string, text: string, other: string): string[] =>
    text.split('\n').flatMap((line) => (line.trim() && !other.split('\n').includes(line) ? `${mark} ${line}` : []));
  return paragraphs(
    ...changes.map(({ path, before, after }) =>
      [
        `${after === null ? 'Delete' : 'Change'} ${path}`,
        ...only('-', before, after ?? ''),
        ...only('+', after ?? '', before),
      ].join('\n'),
    ),
  );
}

export function regressionText({ oldText, expected, since, rows }: RegressionTable): string {
  const cells = rows.map((row) => [
    REGRESSION_VERDICTS[row.verdict],
    shortId(row.session),
    formatDateTime(row.time),
    row.version,
    row.worktree && baseName(row.worktree),
    row.commit,
    describeLoaded(row),
    row.found ? `in ${row.found.label}` : row.oldText,
    row.ran?.command,
    row.reason,
  ]);
  const headings = [
    'Verdict',
    'Session',
    'Started',
    'Version',
    'Worktree',
    'Commit',
    'Loaded',
    'Old text',
    'Ran',
    'Why',
  ];
  return paragraphs(
    [
      ...oldText.map((text) => `Old text: ${text}`),
      `Expected: ${expected}`,
      `Since:    ${since === null ? 'the first session' : formatDateTime(since)}`,
    ].join('\n'),
    table(
      headings,
      cells,
      'No session has run since. Start a new one, and ask for the task without naming the command.',
    ),
  );
}
