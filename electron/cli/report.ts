import { readFile, writeFile } from 'node:fs/promises';
import { extname, resolve } from 'node:path';
import { z } from 'zod';
import { loadDraft, withExhibits } from '#electron/service/report/drafts.ts';
import { draftFromFindings, freeze } from '#electron/service/report/exhibits.ts';
import { exportDraft, previewDraft } from '#electron/service/report/publish.ts';
import type { Service, ServiceContext } from '#electron/service/types.ts';
import { REPORT_FORMATS, type ReportFormat } from '#shared/api/report.ts';
import { formatBytes, formatDateTime, plural } from '#shared/format.ts';
import type { Draft } from '#shared/report/draft.ts';
import { OMISSIONS } from '#shared/report/omissions.ts';
import { pinId } from '#shared/report/pin-id.ts';
import { OMISSION_LABELS } from '#shared/report/render/wording.ts';
import {
  conclusionOf,
  describeVerdict,
  faultsOf,
  STATUS_LABELS,
  type Verification,
} from '#shared/report/verification.ts';
import { UserError } from '#shared/user-error.ts';
import type { Output } from './command.ts';
import { table } from './table.ts';

export interface ReportOptions {
  format?: ReportFormat;
  out?: string;
  draft?: string;
  list?: boolean;
  delete?: string;
  event?: string[];
  title?: string;
  conclusion?: string;
  redact?: string[];
  show?: string[];
  include?: string[];
  unredacted?: boolean;
  preview?: boolean;
}

export interface VerifyOptions {
  transcript?: string[];
  seal?: string;
  strict?: boolean;
}

async function withEvents(context: ServiceContext, draft: Draft, sessions: string[], events: string[]): Promise<Draft> {
  const exhibits = [...draft.exhibits];
  for (const event of events) {
    const session = sessions.find((id) => context.sessions.open(id).history.event(event));
    if (!session) throw new UserError(`The report's sessions have no event ${event}.`);
    const pin = { type: 'event', session, event } as const;
    if (exhibits.every(({ id }) => id !== pinId(pin))) exhibits.push(await freeze(context, pin));
  }
  return withExhibits(draft, exhibits);
}

async function chosenDraft(context: ServiceContext, references: string[], options: ReportOptions): Promise<Draft> {
  if ((options.draft === undefined) === (references.length === 0))
    throw new UserError('Name either sessions or a --draft.');
  const include = z.array(z.enum(OMISSIONS)).safeParse(options.include ?? []).data;
  if (!include) throw new UserError(`--include takes one of: ${OMISSIONS.join(', ')}.`);
  const ids = new Set<string>();
  for (const reference of references) ids.add((await context.sessions.refreshOne(reference)).id);
  const base =
    options.draft === undefined ? await draftFromFindings(context, [...ids]) : loadDraft(context, options.draft);
  return {
    ...(await withEvents(context, base, [...ids, ...base.sessions], options.event ?? [])),
    title: options.title ?? base.title,
    conclusion: options.conclusion ?? base.conclusion,
    redact: base.redact && !options.unredacted,
    include: [...base.include, ...include],
    terms: [...base.terms, ...(options.redact ?? [])],
    shown: [...base.shown, ...(options.show ?? [])],
  };
}

async function listDrafts(service: Service): Promise<Output> {
  const drafts = await service.call('report.drafts', {});
  const rows = drafts.map(({ id, title, updated, pins }) => [id, formatDateTime(updated), pins.length, title]);
  return { json: drafts, text: () => table(['Draft', 'Changed', 'Exhibits', 'Title'], rows, 'No drafts are saved.') };
}

async function deleteDraft(service: Service, draft: string): Promise<Output> {
  const { title } = loadDraft(service.context, draft);
  await service.call('report.delete', { draft });
  return { json: { deleted: draft }, text: () => `Deleted the draft "${title}".` };
}

function preview(context: ServiceContext, draft: Draft): Output {
  const { redactions, omissions } = previewDraft(context, draft);
  const rows = redactions.map(({ placeholder, value, places }) => [placeholder, value, places.join(', ')]);
  const left = omissions.map(({ reason, exhibit }) => `Left out of exhibit ${exhibit}: ${OMISSION_LABELS[reason]}`);
  return {
    json: { redactions, omissions },
    text: () => [table(['Placeholder', 'Stands for', 'Where'], rows, 'Nothing is redacted.'), ...left].join('\n'),
  };
}

function formatOf({ format, out = '' }: ReportOptions): ReportFormat {
  const extension = extname(out).slice(1).toLowerCase();
  if (extension === 'pdf') throw new UserError('A PDF is saved from the window. Here, choose html, md or json.');
  if (extension === 'jsonl') throw new UserError('--out names a transcript, which a report must not replace.');
  return format ?? REPORT_FORMATS.find((known) => known === extension) ?? 'html';
}

export async function report(service: Service, references: string[], options: ReportOptions): Promise<Output> {
  if (options.list) return listDrafts(service);
  if (options.delete !== undefined) return deleteDraft(service, options.delete);
  const format = formatOf(options);
  const draft = await chosenDraft(service.context, references, options);
  if (options.preview) return preview(service.context, draft);
  const { content, seal } = exportDraft(service.context, draft, format);
  const facts = { format, seal, exhibits: draft.exhibits.length, bytes: Buffer.byteLength(content) };
  if (options.out === undefined) {
    return { json: format === 'json' ? JSON.parse(content) : { ...facts, content }, text: () => content.trimEnd() };
  }
  const file = resolve(options.out);
  await writeFile(file, content).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`Cannot write ${file} (${code}).`);
  });
  const state = draft.redact ? 'redacted' : 'NOT redacted';
  return {
    json: { file, ...facts },
    text: () =>
      `Wrote ${file}: ${plural(facts.exhibits, 'exhibit')}, ${formatBytes(facts.bytes)}, ${state}.\nSeal ${seal}`,
  };
}

/** A report's text must not be able to pose as a line of the verdict. */
const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

function describeVerification(verification: Verification): string {
  const { exhibits, seal, ok } = verification;
  const verdicts = exhibits.map((verdict) => {
    const lines = [verdict.claim, ...describeVerdict(verdict).map((line) => `- ${line}`)];
    return [`Exhibit ${verdict.number}: ${STATUS_LABELS[verdict.status]}`, ...lines.map(oneLine)].join('\n  ');
  });
  return [
    ...verdicts,
    [...faultsOf(verification).map(oneLine), conclusionOf(verification), ...(ok ? [`Seal ${seal}`] : [])].join('\n'),
  ].join('\n\n');
}

export async function verify(
  service: Service,
  file: string,
  { transcript = [], seal, strict }: VerifyOptions,
): Promise<Output> {
  const content = await readFile(file, 'utf8').catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`Cannot read ${file} (${code}).`);
  });
  for (const path of transcript) await service.context.sessions.refreshOne(resolve(path));
  const verification = await service.call('report.verify', { content, seal });
  const lacksSource = [...verification.exhibits, ...verification.background].some(
    ({ status }) => status === 'unavailable',
  );
  return {
    json: verification,
    text: () => describeVerification(verification),
    failed: !verification.ok || (strict && lacksSource),
  };
}
