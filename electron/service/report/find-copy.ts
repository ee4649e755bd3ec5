import type { CoreContext } from '#electron/service/types.ts';
import type { ReportedSession } from '#shared/report/model.ts';
import { fillsGaps, splitAtGaps } from '#shared/report/placeholder.ts';
import { UserError } from '#shared/user-error.ts';
import { loggedEnvironment } from './environment.ts';
import { type Witness, witness } from './witness.ts';

async function inClaudeFolders(context: CoreContext, stated: string): Promise<Witness | undefined> {
  const [start = ''] = splitAtGaps(stated);
  // The report is someone else's file: it may name a session, but never a path.
  if (start !== '' && !/[\\/]|\.jsonl$/i.test(start)) {
    await context.sessions.refreshOne(start).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
    });
  }
  const [summary, another] = context.sessions.list().filter(({ id, foreign }) => !foreign && fillsGaps(stated, id));
  return summary && !another ? witness(context, summary.id) : undefined;
}

/** A file that was passed around may have any name, so it is known by its records. The longest copy counts. */
function amongOpenedFiles(context: CoreContext, stated: ReportedSession): Witness | undefined {
  for (const { id, foreign, started } of context.sessions.list()) {
    if (!foreign || (started !== stated.started && id !== stated.recordedId)) continue;
    const copy = witness(context, id);
    if (fillsGaps(stated.recordedId, loggedEnvironment(copy).recordedId)) return copy;
  }
  return undefined;
}

/** With `--root`, files that were opened on another occasion are not listed until they are asked for. */
function amongEarlierFiles(context: CoreContext, stated: ReportedSession): Witness | undefined {
  const { archive, configuration, sessions } = context;
  for (const transcript of archive.transcripts.all()) {
    if (transcript.root === null && sessions.catalogue.digest(transcript).started === stated.started)
      configuration.attachImport(transcript.session);
  }
  return amongOpenedFiles(context, stated);
}

/** The verifier's own copy of a session that a report quotes. */
export async function findCopy(context: CoreContext, stated: ReportedSession): Promise<Witness | undefined> {
  for (const id of new Set([stated.id, stated.recordedId])) {
    const own = await inClaudeFolders(context, id);
    if (own) return own;
  }
  return amongOpenedFiles(context, stated) ?? amongEarlierFiles(context, stated);
}
