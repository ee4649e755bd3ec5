import { plural } from '#shared/format.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { type NumberedText, numberedLines } from './excerpt.ts';
import type { Block, Exhibit, LogSource, QuoteSource, ReportedSession } from './model.ts';
import type { OpenedReport } from './open-report.ts';
import { fillsGaps, splitAtGaps } from './placeholder.ts';
import { sum } from './render/figures.ts';
import { shortPlace } from './render/wording.ts';
import type { Check, Status, Verification } from './verification.ts';

export interface SourceText extends NumberedText {
  /** Shell output, to which a diff gives back the blank space that it lost at its ends. */
  trimmed?: boolean;
}

/** What the verifier's own copy of a transcript holds at a source. */
export interface Original {
  event: HistoryEvent;
  /** A quotation must agree with one of them. */
  texts(): Promise<SourceText[]>;
  images(): string[];
  /** For a request: its recorded usage, and the size of its prompt. */
  tokens(): Record<string, number | null | undefined>;
}

export interface Originals {
  /** The record's blocks, in each revision; none if the transcript has another record there, null if it is not here. */
  find(source: LogSource): Original[] | null;
  /** The titles of the findings that the verifier's own analysis raises. */
  findings(session: string): Promise<string[] | null>;
  describe(session: string): ReportedSession | null;
}

type Outcome = Omit<Check, 'subject'>;

type Quoted = { number: number; text: string };

const altered = (reason: string): Outcome => ({ status: 'altered', reason });

const CONFIRMED: Outcome = { status: 'confirmed', reason: '' };
const UNAVAILABLE: Outcome = { status: 'unavailable', reason: '' };

const best = (outcomes: Outcome[]): Outcome | undefined =>
  outcomes.find(({ status }) => status === 'confirmed') ?? outcomes[0];

/** A queued prompt becomes bookkeeping once the transcript has grown to hold the prompt itself. */
const isSameEvent = ({ kind, name, time, path }: HistoryEvent, source: LogSource): boolean =>
  time === source.time &&
  (kind === source.kind || (name === 'queue-operation' && source.kind === 'prompt')) &&
  (source.type === 'file' || source.path === null || fillsGaps(source.path, path ?? ''));

function compareLines(lines: readonly Quoted[], text: NumberedText): Outcome {
  const originals = new Map(numberedLines(text).map((line) => [line.number, line.text.toWellFormed()]));
  let hidden = 0;
  for (const [index, { number, text: quoted }] of lines.entries()) {
    const original = originals.get(number);
    const inOrder = number > (lines[index - 1]?.number ?? -1);
    if (original === undefined || !inOrder || !fillsGaps(quoted, original))
      return altered(`line ${number} differs from the source`);
    hidden +=
      original.length - sum(splitAtGaps(quoted).map((part, position) => (position % 2 === 0 ? part.length : 0)));
  }
  return { status: 'confirmed', reason: hidden > 0 ? `gaps hide ${plural(hidden, 'character')}` : '' };
}

const MAX_LEADING_BLANKS = 10;

function compareTrimmed(lines: readonly Quoted[], source: SourceText): Outcome[] {
  const bare = {
    ...source,
    text: source.text
      .split('\n')
      .map((line) => line.trim())
      .join('\n'),
  };
  const filled = lines.filter(({ text }) => text.trim() !== '');
  return Array.from({ length: MAX_LEADING_BLANKS }, (_, blanks) =>
    compareLines(
      filled.map(({ number, text }) => ({ number: number - blanks, text: text.trim() })),
      bare,
    ),
  );
}

const quoting =
  (lines: readonly Quoted[]) =>
  async (original: Original): Promise<Outcome> => {
    if (lines.length === 0) return CONFIRMED;
    const outcomes = (await original.texts()).flatMap((text) =>
      text.trimmed ? compareTrimmed(lines, text) : compareLines(lines, text),
    );
    return best(outcomes) ?? UNAVAILABLE;
  };

async function check(
  originals: Originals,
  source: QuoteSource,
  compare: (original: Original) => Outcome | Promise<Outcome> = () => CONFIRMED,
): Promise<Check> {
  if (source.type === 'disk') return { subject: source.path, status: 'attested', reason: 'disk content' };
  const subject = shortPlace(source);
  const found = originals.find(source);
  if (!found) return { subject, ...UNAVAILABLE };
  const outcomes = await Promise.all(
    found
      .filter(({ event }) => isSameEvent(event, source))
      .map(async (original) => {
        const { status, reason } = await compare(original);
        const { line } = original.event.source;
        return { status, reason: [reason, line !== source.line && `now at line ${line}`].filter(Boolean).join(', ') };
      }),
  );
  return { subject, ...(best(outcomes) ?? altered('the transcript has no such record')) };
}

function compareTokens(series: string[], values: number[], original: Original): Outcome {
  const recorded = original.tokens();
  const agrees = series.includes('cacheRead')
    ? series.every((name, index) => (recorded[name] ?? 0) === values[index])
    : (recorded.prompt ?? sum(values)) === sum(values);
  return agrees
    ? { status: 'confirmed', reason: 'recorded token counts' }
    : altered('the token counts differ from the recorded ones');
}

function checkBlock(originals: Originals, block: Block): Promise<Check>[] {
  switch (block.type) {
    case 'excerpt':
      return [check(originals, block.source, quoting(block.lines))];
    case 'diff':
      return (['before', 'after'] as const).flatMap((side) => {
        const { source } = block[side];
        const lines = block.lines.flatMap(({ [side]: number, text }) => (number === null ? [] : { number, text }));
        return lines.length > 0 || source.type === 'disk' ? check(originals, source, quoting(lines)) : [];
      });
    case 'bars':
      return block.rows.flatMap(({ source, values }) =>
        source ? check(originals, source, (original) => compareTokens(block.series, values, original)) : [],
      );
    case 'image':
      return [
        check(originals, block.source, (original) =>
          original.images().includes(block.dataUrl) ? CONFIRMED : altered('the image differs'),
        ),
      ];
    default:
      return [];
  }
}

const WORST_FIRST: Status[] = ['altered', 'unavailable', 'attested', 'confirmed'];

async function checkExhibit(originals: Originals, exhibit: Exhibit, edited: boolean): Promise<Check[]> {
  const quoted = await Promise.all(exhibit.blocks.flatMap((block) => checkBlock(originals, block)));
  const anchor = exhibit.source && (await check(originals, exhibit.source));
  const unquoted: Check = { subject: 'The exhibit', status: 'attested', reason: 'it quotes no transcript' };
  return [
    ...(edited ? [{ subject: 'The exhibit', ...altered('it was edited after export') }] : []),
    // That the source exists confirms nothing by itself.
    ...(anchor?.status === 'altered' ? [anchor] : []),
    ...(quoted.length > 0 ? quoted : [unquoted]),
  ];
}

/** No test of honesty: a finding can change as the session grows, and with the disk or the prices. */
async function isReproduced(originals: Originals, { kind, claim, source }: Exhibit): Promise<boolean | null> {
  const titles = kind === 'finding' && source ? await originals.findings(source.session) : null;
  return titles?.some((title) => fillsGaps(claim, title)) ?? null;
}

function checkSession(originals: Originals, stated: ReportedSession): Check {
  const subject = `Session ${stated.id}`;
  const actual = originals.describe(stated.id);
  if (!actual) return { subject, ...UNAVAILABLE };
  const wrong = (['versions', 'models', 'branches'] as const).filter((fact) =>
    stated[fact].some((value) => !actual[fact].some((original) => fillsGaps(value, original))),
  );
  if (wrong.length === 0) return { subject, ...CONFIRMED };
  const isShorter = (actual.ended ?? 0) < (stated.ended ?? 0);
  return { subject, ...(isShorter ? UNAVAILABLE : altered(`the transcript shows other ${wrong.join(' and ')}`)) };
}

/** Compares what a report quotes with the transcripts. It needs no knowledge of what was redacted. */
export async function verifyReport(
  { report, problems, edited }: OpenedReport,
  originals: Originals,
): Promise<Verification> {
  const exhibits = await Promise.all(
    (report?.exhibits ?? []).map(async (exhibit, index) => {
      const checks = await checkExhibit(originals, exhibit, edited.has(index));
      const status = WORST_FIRST.find((worst) => checks.some((each) => each.status === worst)) ?? 'attested';
      return {
        number: index + 1,
        claim: exhibit.claim,
        status,
        checks,
        reproduced: await isReproduced(originals, exhibit),
      };
    }),
  );
  const background = await Promise.all([
    ...(report?.timeline ?? []).map(({ source, quote }) => check(originals, source, quoting(quote ? [quote] : []))),
    ...(report?.sessions ?? []).map((session) => checkSession(originals, session)),
  ]);
  const ok = problems.length === 0 && ![...exhibits, ...background].some(({ status }) => status === 'altered');
  return { ok, seal: report?.seal ?? null, problems, exhibits, background };
}
