import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { familyOf, managerCall } from '#shared/memory/managers.ts';
import { phrasePattern } from '#shared/memory/phrase.ts';
import { judgeSession, mainCommand } from '#shared/memory/regression.ts';
import { toolchainAt } from '#shared/memory/toolchain.ts';
import type { RegressionQuery, RegressionRow, RegressionTable } from '#shared/memory/types.ts';
import type { Invocation } from '#shared/transcript/shell.ts';
import { UserError } from '#shared/user-error.ts';
import { commitAtStart, managerThen } from './commits.ts';
import type { Repository } from './repository.ts';
import { retirementsOf } from './retirements.ts';
import { noteVersions, versionText } from './sightings.ts';

const holds = (text: string | null, phrases: readonly string[]): boolean =>
  text !== null && phrases.some((phrase) => phrasePattern(phrase).test(text));

/** When some text was last taken out of the memory by hand or by the model; null while a note still has it. */
function removedAt(repository: Repository, oldText: readonly string[]): number | null {
  const notes = repository.allNotes();
  if (notes.some(({ current }) => holds(current?.text ?? null, oldText))) return null;
  const times = notes.flatMap((note) => {
    const versions = noteVersions(repository, note);
    const last = versions.findLastIndex(({ id }) => holds(versionText(repository, note, id), oldText));
    const next = last < 0 ? undefined : versions[last + 1];
    // A deletion has no date, so count from when the text was last seen.
    return next ? (next.content === 'deleted' && next.gap ? next.gap.from : next.firstSeen) : [];
  });
  return times.length > 0 ? Math.max(...times) : null;
}

function completeQuery(repository: Repository, given: Partial<RegressionQuery>): RegressionQuery {
  const asked = given.oldText?.length ? given.oldText : undefined;
  const retirement = retirementsOf(repository).find(
    ({ oldText, query }) => !asked || holds([oldText, ...query.oldText].join('\n'), asked),
  );
  const oldText = asked ?? retirement?.query.oldText;
  const expected = given.expected ?? retirement?.query.expected;
  if (!oldText?.length)
    throw new UserError('No retired text is known here, so give the old text and the expected command.');
  if (!expected) throw new UserError('Give the command that is expected to run.');
  const since = given.since === undefined ? (retirement?.time ?? removedAt(repository, oldText)) : given.since;
  return { oldText, expected, since };
}

async function rowsOf(
  repository: Repository,
  summary: SessionSummary,
  query: RegressionQuery,
  expected: Invocation,
): Promise<RegressionRow[]> {
  const session = repository.context.sessions.open(summary.id);
  if (session.replay.requests.length === 0) return [];
  const commit = await commitAtStart(repository, summary);
  const checkout = repository.checkoutOf(summary);
  const family = familyOf(managerCall(expected)?.manager ?? '');
  const manager =
    (await managerThen(repository, summary, commit.commit, family)) ?? toolchainAt(checkout, '.', family).manager;
  const carriedOver = summary.forkOf !== null || (summary.started ?? 0) < (query.since ?? 0);
  return judgeSession(session, query, expected, { carriedOver, manager, checkout }).map((judgement) => ({
    session: summary.id,
    title: summary.title,
    time: summary.started,
    version: summary.version,
    worktree: checkout.path,
    ...commit,
    ...judgement,
  }));
}

export async function regressionTable(
  repository: Repository,
  given: Partial<RegressionQuery>,
  signal: AbortSignal,
): Promise<RegressionTable> {
  const query = completeQuery(repository, given);
  const expected = mainCommand(query.expected);
  if (!expected) throw new UserError(`"${query.expected}" is not a command.`);
  const rows: RegressionRow[] = [];
  const since = repository.sessions.filter(({ ended }) => (ended ?? 0) >= (query.since ?? 0));
  for (const summary of since.sort((a, b) => (a.started ?? 0) - (b.started ?? 0))) {
    await nextTurn(null, { signal });
    rows.push(...(await rowsOf(repository, summary, query, expected)));
  }
  return { repository: repository.path, ...query, rows };
}
