import { randomUUID } from 'node:crypto';
import type { Documents } from '#electron/archive/types.ts';
import type { ServiceContext } from '#electron/service/types.ts';
import manifest from '#package' with { type: 'json' };
import type { ExportedReport, Preview, Redaction, ReportFormat } from '#shared/api/report.ts';
import { printable } from '#shared/printable.ts';
import { type BuiltReport, buildReport } from '#shared/report/build.ts';
import type { Draft } from '#shared/report/draft.ts';
import type { Report } from '#shared/report/model.ts';
import { placeholdersIn, splitAtGaps } from '#shared/report/placeholder.ts';
import { renderHtml } from '#shared/report/render/html.ts';
import { renderMarkdown } from '#shared/report/render/markdown.ts';
import { secretlint } from './secretlint.ts';
import { secretsOfSessions, secretsOfUser } from './secrets.ts';

const FORMATS: Record<ReportFormat, { mime: string; render(report: Report): string }> = {
  html: { mime: 'text/html', render: renderHtml },
  md: { mime: 'text/markdown', render: renderMarkdown },
  json: { mime: 'application/json', render: (report) => `${printable(JSON.stringify(report, null, 2))}\n` },
};

/** The seal of each report that this archive has exported, by the report's id. */
export const issuedSeals = (context: ServiceContext): Documents<string> => context.documents('seal');

function build(context: ServiceContext, draft: Draft, id: string, created: number): BuiltReport {
  const quoted = draft.exhibits.flatMap(({ sessions }) => sessions.map((session) => session.id));
  const known = draft.redact ? [...secretsOfUser(context), ...secretsOfSessions(context, quoted)] : [];
  return buildReport(draft, { id, created, generator: `Afterimage ${manifest.version}`, known, rules: [secretlint] });
}

function redactionsOf({ report, hidden }: BuiltReport): Redaction[] {
  const { title, summary, timeline, exhibits, conclusion, sessions, actions, unverified } = report;
  const parts: [string, unknown][] = [
    ['Title', title],
    ['Summary', summary],
    ['Timeline', timeline],
    ...exhibits.map((exhibit, index): [string, unknown] => [`Exhibit ${index + 1}`, exhibit]),
    ['Closing sections', [unverified, actions, conclusion]],
    ['Environment', sessions],
  ];
  const uses = parts.map(([place, part]) => ({ place, used: new Set(placeholdersIn(JSON.stringify(part))) }));
  return [...hidden].flatMap(([placeholder, secret]) => {
    const places = uses.flatMap(({ place, used }) => (used.has(placeholder) ? place : []));
    return places.length > 0 ? { placeholder, ...secret, places } : [];
  });
}

export function previewDraft(context: ServiceContext, draft: Draft): Preview {
  const built = build(context, draft, 'preview', draft.updated || Date.now());
  const omissions = built.report.exhibits.flatMap(({ blocks }, index) =>
    blocks.flatMap((block) =>
      block.type === 'omitted' ? { reason: block.reason, caption: block.caption, exhibit: index + 1 } : [],
    ),
  );
  return { html: renderHtml(built.report), redactions: redactionsOf(built), omissions };
}

/** From the redacted title, since a file's name travels with it. */
function fileName({ title }: Report, format: ReportFormat): string {
  const words = splitAtGaps(title).flatMap(
    (part, index) => (index % 2 === 0 && part.toLowerCase().match(/[\p{L}\p{N}]{1,12}/gu)) || [],
  );
  return `${['report', ...words.slice(0, 6)].join('-')}.${format}`;
}

export function exportDraft(context: ServiceContext, draft: Draft, format: ReportFormat): ExportedReport {
  const { report } = build(context, draft, randomUUID(), Date.now());
  const { mime, render } = FORMATS[format];
  if (format !== 'md') issuedSeals(context).put(report.id, report.seal);
  return { name: fileName(report, format), mime, content: render(report), seal: report.seal };
}
