import { type Witness, witness as witnessOf } from '#electron/service/report/witness.ts';
import type { Finding } from '#shared/findings/finding.ts';
import { plural } from '#shared/format.ts';
import {
  type Citation,
  type Moment,
  type NoteHistory,
  type NoteVersion,
  REGRESSION_VERDICTS,
} from '#shared/memory/types.ts';
import type { DraftMoment, Evidence, Material, Passage } from '#shared/report/draft.ts';
import type { PinOf } from '#shared/report/pin.ts';
import { isEnvFile } from '#shared/report/redaction/env-files.ts';
import { utc } from '#shared/report/render/wording.ts';
import { baseName, displayPath } from '#shared/transcript/paths.ts';
import { eventsOf, excerptOf, momentOf, PLAIN, quoteEvent } from './events.ts';

const LISTED_ROWS = 30;
const QUOTED_ROWS = 4;

type Place = Pick<Moment, 'session' | 'event'>;

/** Memory outlives a session, so its story is told by several. */
function testimony(
  { context }: Witness,
  { session, event }: Place,
  quotes: string[] = [],
  caption?: string,
): { materials: Material[]; moments: DraftMoment[] } {
  const other = witnessOf(context, session);
  const events = eventsOf(other, [event]);
  return {
    materials: events.flatMap((each) => quoteEvent(other, each, quotes, caption)),
    moments: events.map((each) => momentOf(other, each)),
  };
}

const diskPassage = (path: string, time: number, text: string): Passage => ({
  source: { type: 'disk', path, time, text },
  text,
  lineNumbers: null,
  omission: isEnvFile(path) ? 'env-file' : null,
});

async function latestChange({ context, session }: Witness, { path, name, versions }: NoteHistory): Promise<Material[]> {
  const frozen = async ({ id, number, lastSeen }: NoteVersion): Promise<Passage & { label: string }> => {
    const text = await context.call('memory.text', { session: session.id, note: path, version: id });
    return { label: `Version ${number}`, ...diskPassage(path, lastSeen, text ?? '') };
  };
  const known = versions.filter(({ content }) => content !== 'unknown').slice(-2);
  const [before, after] = await Promise.all(known.map(frozen));
  if (before && after) return [{ type: 'diff', caption: `The latest change to \`${name}\``, before, after }];
  return before ? [excerptOf(`The note \`${name}\``, before, [])] : [];
}

const VIA = {
  write: 'Written by the model',
  read: 'Read by the model',
  load: 'Loaded',
  disk: 'Seen on disk',
  retirement: 'Retired',
};

export async function memoryEvidence(witness: Witness, { session, note }: PinOf<'memory'>): Promise<Evidence> {
  const history = await witness.context.call('memory.history', { session, note });
  const { name, versions, uses } = history;
  const author = versions.find((version) => version.author)?.author;
  const prompt =
    author?.prompt &&
    testimony(witness, { session: author.session, event: author.prompt.event }, [], 'The words that it was drawn from');
  const write = author && testimony(witness, author);
  const loads = uses.slice(0, LISTED_ROWS);
  const tables: Material[] = [
    {
      type: 'table',
      caption: 'Versions',
      columns: ['Version', 'First seen', 'How', 'Session'],
      rows: versions
        .slice(-LISTED_ROWS)
        .map((version) => [
          `${version.number}${version.content === 'deleted' ? ' (deleted)' : ''}`,
          utc(version.firstSeen),
          VIA[version.via],
          version.author?.title ?? '',
        ]),
    },
    {
      type: 'table',
      caption: 'Sessions that it reached, newest first',
      columns: ['Session', 'When', 'As', 'What the model did next', 'Evidence'],
      rows: loads.map(({ title, time, how, next, evidence }) => [
        title,
        utc(time),
        how === 'read' ? 'its text' : 'its index line',
        next[0] ? `${next[0].name} ${displayPath(next[0].label, witness.session.cwd)}` : '',
        evidence,
      ]),
    },
  ];
  return {
    ...PLAIN,
    claim: `The memory \`${name}\` has ${plural(versions.length, 'known version')} and reached ${plural(new Set(uses.map((use) => use.session)).size, 'session')}`,
    evidence: uses.every(({ evidence }) => evidence === 'recorded') ? 'recorded' : 'inferred',
    listed: [...loads, ...versions.flatMap((version) => version.author ?? [])].map((use) => use.session),
    source: write?.moments[0]?.source ?? null,
    materials: [
      ...(prompt?.materials ?? []),
      ...(write?.materials ?? []),
      ...(write && versions.length === 1 ? [] : await latestChange(witness, history)),
      ...tables.slice(0, loads.length > 0 ? 2 : 1),
    ],
    moments: [...(write?.moments ?? []), ...(prompt?.moments ?? [])],
    caveats: versions.some(({ gap }) => gap)
      ? ['The note changed with no recorded write, so versions may be missing']
      : [],
  };
}

export async function regressionEvidence(
  witness: Witness,
  { session, oldText, expected, since }: PinOf<'regression'>,
): Promise<Evidence> {
  const { rows } = await witness.context.call('memory.regress', { session, oldText, expected, since });
  const tally = [...Map.groupBy(rows, ({ verdict }) => REGRESSION_VERDICTS[verdict].toLowerCase())].map(
    ([verdict, same]) => `${same.length} ${verdict}`,
  );
  const commands = rows.flatMap(({ ran, verdict, title }) =>
    ran ? testimony(witness, ran, [], `${REGRESSION_VERDICTS[verdict]}: ${title}`) : [],
  );
  const quoted = commands.slice(-QUOTED_ROWS);
  const table: Material = {
    type: 'table',
    caption: since === null ? 'Every session' : `Sessions since ${utc(since)}`,
    columns: ['Session', 'Claude Code', 'Checkout', 'Old text', 'Verdict', 'Why'],
    rows: rows.map((row) => [
      `${row.title}, ${utc(row.time)}`,
      row.version ?? 'not recorded',
      [row.worktree && baseName(row.worktree), row.branch, row.commit?.slice(0, 7)].filter(Boolean).join(', '),
      row.oldText,
      REGRESSION_VERDICTS[row.verdict],
      row.reason,
    ]),
  };
  return {
    ...PLAIN,
    claim: `Regression check for \`${expected}\`: ${tally.join(', ') || 'no session has run since the fix'}`,
    evidence: rows.some(({ verdict }) => verdict === 'unverified') ? 'unverified' : 'recorded',
    detail: `A session passes only if the right command ran and its recorded input lacks the old text: ${oldText.map((text) => `“${text}”`).join(', ')}.`,
    listed: rows.map((row) => row.session),
    source: quoted.at(-1)?.moments[0]?.source ?? null,
    materials: [...(rows.length > 0 ? [table] : []), ...quoted.flatMap(({ materials }) => materials)],
    moments: quoted.flatMap(({ moments }) => moments).reverse(),
  };
}

function citedFile({ context, summary }: Witness, caption: string, { path, text }: Citation): Material[] {
  const read = context.workspace(summary).read(path);
  return read.state === 'text'
    ? [excerptOf(`${caption}: \`${baseName(path)}\``, diskPassage(path, Date.now(), read.text), [text])]
    : [];
}

/** Both sides of a stale note, as they stand on disk. */
export async function noteConflict(witness: Witness, { session, path, title }: Finding): Promise<Partial<Evidence>> {
  const { problems } = await witness.context.call('memory.overview', { session });
  const ofNote = problems.filter(({ note }) => note && path && baseName(note) === baseName(path));
  const problem = ofNote.find((each) => each.title === title) ?? ofNote.find(({ kind }) => kind === 'stale-memory');
  if (!problem) return {};
  return {
    materials: [
      ...problem.says.slice(0, 1).flatMap((citation) => citedFile(witness, 'What the memory says', citation)),
      ...problem.against.slice(0, 2).flatMap((citation) => citedFile(witness, 'What speaks against it', citation)),
    ],
  };
}
