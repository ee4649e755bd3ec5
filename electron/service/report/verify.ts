import type { CoreContext, ServiceContext } from '#electron/service/types.ts';
import { linesOf } from '#shared/files/file-text.ts';
import { heldVersions, withEarlierLines } from '#shared/files/lookup.ts';
import { filesOf } from '#shared/files/session-files.ts';
import { isText } from '#shared/files/versions.ts';
import type { LogSource, Report, ReportedSession } from '#shared/report/model.ts';
import { openReport } from '#shared/report/open-report.ts';
import { fillsGaps } from '#shared/report/placeholder.ts';
import type { Verification } from '#shared/report/verification.ts';
import { type Original, type Originals, type SourceText, verifyReport } from '#shared/report/verify.ts';
import { imagesOf } from '#shared/transcript/images.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { UserError } from '#shared/user-error.ts';
import { loggedEnvironment } from './environment.ts';
import { findCopy } from './find-copy.ts';
import { issuedSeals } from './publish.ts';
import { recordOf, type Witness } from './witness.ts';

const SHORTEST_SEAL = 16;

const unnumbered = (text: string | null): SourceText[] => (text === null ? [] : [{ text, lineNumbers: null }]);

/** Each text that the log gives a file at an event: what arrived, and that with what the model already had. */
function fileTexts({ session }: Witness, event: HistoryEvent, stated: string): SourceText[] {
  const files = filesOf(session);
  return files.trackAll([...files.events.keys()].filter((path) => fillsGaps(stated, path))).flatMap((file) =>
    [...file.versions, ...heldVersions(file).map(withEarlierLines)].flatMap(({ event: at, content }) => {
      if (at !== event || !isText(content)) return [];
      const lines = linesOf(content);
      return { text: [...lines.values(), ''].join('\n'), lineNumbers: [...lines.keys()], trimmed: content.trimmed };
    }),
  );
}

async function textsAt(subject: Witness, event: HistoryEvent, { type, path }: LogSource): Promise<SourceText[]> {
  const { context, session } = subject;
  if (type === 'event') return unnumbered(session.history.text(event));
  if (type === 'file') return fileTexts(subject, event, path ?? '');
  if (!event.response) return [];
  const changes = await context.call('cache.changes', { session: session.id, request: event.response });
  return changes.flatMap(({ before, after }) => [before, after].flatMap(unnumbered));
}

function originalsAt(subject: Witness, source: LogSource): Original[] | null {
  const { history } = subject.session;
  const conversation = history.events.filter(({ agent }) => fillsGaps(source.agent ?? '', agent ?? ''));
  const { record, line } = source;
  const events = conversation.filter((event) =>
    record === null ? event.source.line === line : fillsGaps(record, recordOf(event) ?? ''),
  );
  // This copy of the transcript ends before the quoted line.
  if (events.length === 0 && conversation.every((event) => event.source.line < line)) return null;
  return events.map((event) => {
    const response = history.responses.get(event.response ?? '');
    return {
      event,
      texts: () => textsAt(subject, event, source),
      images: () => imagesOf(history, event),
      tokens: () => ({ ...response?.usage, prompt: response?.promptTokens }),
    };
  });
}

async function findingTitles({ context, session: { id } }: Witness): Promise<string[]> {
  return (await context.call('findings.list', { session: id, dismissed: true })).map(({ title }) => title);
}

async function archiveOriginals(context: CoreContext, stated: ReportedSession[]): Promise<Originals> {
  const copies = new Map<string, Witness | undefined>();
  for (const session of stated) copies.set(session.id, await findCopy(context, session));
  const from = <Value>(id: string, read: (copy: Witness) => Value): Value | null => {
    const copy = copies.get(id);
    return copy ? read(copy) : null;
  };
  return {
    find: (source) => from(source.session, (copy) => originalsAt(copy, source)),
    findings: async (id) => from(id, findingTitles),
    describe: (id) => from(id, loggedEnvironment),
  };
}

/** A forger can compute a new seal, but cannot change one that was kept or sent apart from the file. */
function sealProblems(context: ServiceContext, { id, seal }: Report, expected: string | undefined): string[] {
  const issued = issuedSeals(context).get(id);
  return [
    issued !== undefined && issued !== seal && 'This archive exported the report with another seal.',
    expected !== undefined && !seal.startsWith(expected) && 'Its seal is not the one that you were given.',
  ].filter((problem) => problem !== false);
}

export async function verifyFile(context: CoreContext, content: string, seal?: string): Promise<Verification> {
  const expected = seal?.trim().toLowerCase();
  if (expected !== undefined && !(/^[\da-f]+$/.test(expected) && expected.length >= SHORTEST_SEAL)) {
    throw new UserError(`A seal is at least ${SHORTEST_SEAL} hexadecimal digits.`);
  }
  const opened = openReport(content);
  const problems = [...opened.problems, ...(opened.report ? sealProblems(context, opened.report, expected) : [])];
  return verifyReport({ ...opened, problems }, await archiveOriginals(context, opened.report?.sessions ?? []));
}
