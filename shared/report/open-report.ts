import { UserError } from '#shared/user-error.ts';
import { REPORT_FORMAT, type Report, reportSchema } from './model.ts';
import { EMBEDDED_REPORT, exhibitHtml, renderHtml } from './render/html.ts';
import { decodeEntities } from './render/markup.ts';
import { digest } from './seal.ts';

export interface OpenedReport {
  /** Null where the edit has left nothing to read. */
  report: Report | null;
  problems: string[];
  /** The positions of the exhibits that were edited. */
  edited: Set<number>;
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Parsing keeps only the last of two equal keys, while a reader may see the first. */
const hasRepeatedKeys = (json: string, parsed: unknown): boolean => {
  const quotes = (text: string): number => text.replace(/\\./g, '').split('"').length;
  return quotes(json) !== quotes(JSON.stringify(parsed));
};

/** Reads an HTML or JSON report, and checks it against itself. Other line ends or indentation are no edit. */
export function openReport(content: string): OpenedReport {
  const text = content.replaceAll('\r\n', '\n').trim();
  const embedded = EMBEDDED_REPORT.exec(text)?.[1];
  const isPage = embedded !== undefined || text.startsWith('<');
  const isOurs = /afterimage-report|Afterimage evidence report|"generator": ?"Afterimage/.test(text);
  if (!isOurs || !(isPage || /"exhibits":/.test(text))) {
    throw new UserError('This is not an Afterimage report in HTML or JSON. Markdown and PDF cannot be verified.');
  }
  const json = isPage ? decodeEntities(embedded ?? '') : text;
  const data = parseJson(json);
  const { data: report } = reportSchema.safeParse(data);
  if (!report) {
    const problem = `Its data does not follow the format ${REPORT_FORMAT}: it was edited, or is from a later version.`;
    return { report: null, problems: [problem], edited: new Set() };
  }
  const { seal, ...sealed } = report;
  const problems = [
    (digest(sealed) !== seal || hasRepeatedKeys(json, data)) && 'Its content does not match its seal.',
    isPage && renderHtml(report).trim() !== text && 'The page does not show what its sealed data says.',
  ].filter((problem) => problem !== false);
  const edited = report.exhibits.flatMap((exhibit, index) => {
    const { sha256, ...hashed } = exhibit;
    return digest(hashed) !== sha256 || (isPage && !text.includes(exhibitHtml(exhibit, index).source)) ? index : [];
  });
  return { report, problems, edited: new Set(edited) };
}
