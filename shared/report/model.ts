import { z } from 'zod';
import { FATES } from '#shared/compaction/types.ts';
import { CATEGORIES } from '#shared/context/types.ts';
import { IMAGE_URL } from '#shared/transcript/images.ts';
import { EVENT_KINDS } from '#shared/transcript/types.ts';
import { OMISSIONS } from './omissions.ts';

/** Covers the HTML page's layout too, since verifying draws the page again and compares. */
export const REPORT_FORMAT = 'afterimage-report/1';

const EXHIBIT_KINDS = [
  'finding',
  'event',
  'diff',
  'trace',
  'comparison',
  'compaction',
  'memory',
  'regression',
  'cache-break',
] as const;

export const CACHE_SERIES = ['cacheRead', 'cacheWrite', 'input'] as const;

const LATEST_TIME = 8.64e15;

const time = z.number().min(-LATEST_TIME).max(LATEST_TIME).nullable().describe('Milliseconds since 1970, UTC.');
const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
const lineNumber = z.int().nonnegative();
const evidence = z.enum(['recorded', 'inferred', 'unverified']);

const logSource = z
  .strictObject({
    type: z
      .enum(['event', 'file', 'request'])
      .describe('What is quoted: the event, a file as it stood at the event, or the request that the event answers.'),
    session: z.string(),
    agent: z.string().nullable(),
    file: z.string().describe('The transcript, relative to its Claude folder.'),
    line: lineNumber,
    record: z.string().nullable().describe('Its uuid. A record without one is known by its line, never by a hash.'),
    kind: z.enum(EVENT_KINDS),
    time,
    path: z.string().nullable().describe('The file that it is about, as recorded.'),
  })
  .meta({ id: 'logSource' });

const diskSource = z
  .strictObject({
    type: z.literal('disk'),
    path: z.string(),
    time,
    sha256: sha256.nullable().describe('Of the whole text after redaction, with LF line ends; null if it is left out.'),
  })
  .meta({ id: 'diskSource', description: "Content from the author's disk, which only the author can vouch for." });

const source = z.union([logSource, diskSource]);

const quotedLine = z
  .strictObject({ number: lineNumber, text: z.string(), marked: z.boolean() })
  .meta({ id: 'line', description: '[redacted:KIND-N] and […] each stand for text left out of this one line.' });

const caption = z.string();

const excerpt = z.strictObject({
  type: z.literal('excerpt'),
  caption,
  source,
  lines: z.array(quotedLine),
  totalLines: lineNumber,
});

const side = z.strictObject({ label: z.string(), source });

const diff = z.strictObject({
  type: z.literal('diff'),
  caption,
  before: side,
  after: side,
  lines: z.array(
    z
      .strictObject({ before: lineNumber.nullable(), after: lineNumber.nullable(), text: z.string() })
      .refine((line) => line.before !== null || line.after !== null),
  ),
  moreChanges: lineNumber.describe('Changed lines that are not shown.'),
});

const table = z.strictObject({
  type: z.literal('table'),
  caption,
  columns: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
});

const bars = z.strictObject({
  type: z.literal('bars'),
  caption,
  series: z.array(z.enum([...CATEGORIES, ...CACHE_SERIES])).describe("The parts of a request's prompt, in tokens."),
  rows: z.array(
    z.strictObject({ label: z.string(), values: z.array(z.number().nonnegative()), source: logSource.nullable() }),
  ),
});

const flow = z.strictObject({
  type: z.literal('flow'),
  caption,
  bands: z.array(
    z.strictObject({ category: z.enum(CATEGORIES), fate: z.enum(FATES), tokens: z.number().nonnegative() }),
  ),
});

const image = z.strictObject({
  type: z.literal('image'),
  caption,
  source: logSource,
  dataUrl: z.string().regex(IMAGE_URL),
});

const omitted = z.strictObject({ type: z.literal('omitted'), caption, source, reason: z.enum(OMISSIONS) });

const block = z.discriminatedUnion('type', [excerpt, diff, table, bars, flow, image, omitted]);

const exhibit = z.strictObject({
  kind: z.enum(EXHIBIT_KINDS),
  severity: z.enum(['warning', 'note']).nullable(),
  claim: z.string(),
  evidence,
  detail: z.string(),
  note: z.string().describe("The author's words."),
  source: logSource.nullable(),
  blocks: z.array(block),
  sha256: sha256.describe("Of the exhibit's other fields, after redaction, as compact JSON with sorted keys."),
});

const moment = z.strictObject({
  what: z.string(),
  quote: quotedLine.nullable(),
  source: logSource,
  exhibit: z.int().positive().describe('Counted from 1.'),
});

const session = z.strictObject({
  id: z.string(),
  recordedId: z.string().describe('The id in its records. It differs from `id` where the file was renamed.'),
  title: z.string(),
  cwd: z.string().nullable(),
  started: time,
  ended: time,
  versions: z.array(z.string()),
  models: z.array(z.string()),
  branches: z.array(z.string()),
  commit: z.strictObject({ hash: z.string(), evidence }).nullable(),
});

export const reportSchema = z
  .strictObject({
    format: z.literal(REPORT_FORMAT),
    id: z.string(),
    generator: z.string(),
    created: time,
    title: z.string(),
    summary: z.string(),
    timeline: z.array(moment),
    exhibits: z.array(exhibit),
    unverified: z.array(z.string()),
    actions: z.array(z.string()),
    conclusion: z.string(),
    sessions: z.array(session),
    redacted: z.boolean(),
    seal: sha256.describe("SHA-256 of the report's other fields, as compact JSON with sorted keys."),
  })
  .meta({ title: 'Afterimage evidence report' });

export type Report = z.infer<typeof reportSchema>;
export type Exhibit = z.infer<typeof exhibit>;
export type Block = z.infer<typeof block>;
export type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>;
export type Moment = z.infer<typeof moment>;
export type ReportedSession = z.infer<typeof session>;
export type LogSource = z.infer<typeof logSource>;
export type QuoteSource = z.infer<typeof source>;
export type QuotedLine = z.infer<typeof quotedLine>;
export type Omission = (typeof OMISSIONS)[number];
