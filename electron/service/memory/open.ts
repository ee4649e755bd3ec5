import { existsSync } from 'node:fs';
import { join } from 'pathe';
import type { ServiceContext } from '#electron/service/types.ts';
import { projectSlug } from '#electron/workspace/memory-folders.ts';
import { findRepository } from '#electron/workspace/repository.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { MemoryFacts } from '#shared/memory/facts.ts';
import { UserError } from '#shared/user-error.ts';
import { Repository } from './repository.ts';

interface Target {
  session?: string;
  folder?: string;
}

export const repositoryKey = ({ root, project }: SessionSummary): string => `${root}\n${project}`;

export function repositoryOfSession(
  context: ServiceContext,
  summary: SessionSummary,
  sessions: SessionSummary[],
  facts: ReadonlyMap<string, MemoryFacts>,
): Repository {
  const cwd = summary.cwd ?? summary.project;
  return new Repository(context, { root: summary.root, workspace: context.workspace(summary), sessions, facts, cwd });
}

const siblingsOf = (context: ServiceContext, summary: SessionSummary): SessionSummary[] => {
  const listed = context.sessions.list().filter((other) => repositoryKey(other) === repositoryKey(summary));
  return listed.some(({ id }) => id === summary.id) ? listed : [summary, ...listed];
};

/** The newest session that ran in a checkout of this machine, else in another checkout of the same repository. */
function sessionIn(context: ServiceContext, folder: string): { summary: SessionSummary; cwd: string } | null {
  const repository = findRepository(folder);
  let sibling: SessionSummary | undefined;
  const newest = new Map(
    context.sessions
      .list()
      .toReversed()
      .map((summary) => [`${summary.root}\n${summary.cwd}`, summary]),
  );
  for (const summary of [...newest.values()].sort((a, b) => (b.ended ?? 0) - (a.ended ?? 0))) {
    const local = summary.cwd && summary.root && context.workspace(summary).locate(summary.cwd);
    if (!summary.cwd || !local || !existsSync(local)) continue;
    const its = findRepository(local);
    if (local === folder || (its && its.checkout === repository?.checkout)) return { summary, cwd: summary.cwd };
    if (its && its.main === repository?.main) sibling ??= summary;
  }
  return sibling ? { summary: sibling, cwd: folder } : null;
}

function rootFor(context: ServiceContext, folder: string): string | null {
  const roots = context.roots();
  const slug = projectSlug(findRepository(folder)?.main ?? folder);
  return roots.find((root) => existsSync(join(root, 'projects', slug))) ?? roots[0] ?? null;
}

/** Its sessions as far as they are known: only the one asked about is sure to have been analysed. */
export async function glanceAt(context: ServiceContext, session: string): Promise<Repository> {
  const summary = context.sessions.summary(session);
  await context.sessions.analyse([summary.id]);
  return repositoryOfSession(context, summary, siblingsOf(context, summary), context.sessions.facts('memory'));
}

async function withAllSessions(
  context: ServiceContext,
  summary: SessionSummary,
  cwd: string | undefined,
): Promise<Repository> {
  const sessions = siblingsOf(context, summary);
  await context.sessions.analyse(sessions.map(({ id }) => id));
  return repositoryOfSession(
    context,
    { ...summary, cwd: cwd ?? summary.cwd },
    sessions,
    context.sessions.facts('memory'),
  );
}

/** With every session of the repository indexed and analysed. */
export async function openRepository(context: ServiceContext, { session, folder: asked }: Target): Promise<Repository> {
  const { sessions } = context;
  const isForeign = session !== undefined && sessions.summary(session).root === null;
  if (!sessions.following && !isForeign) await sessions.refresh();
  if (session !== undefined) return withAllSessions(context, sessions.summary(session), undefined);
  if (asked === undefined) throw new UserError('Name a session or a folder.');
  const folder = context.workspace().locate(asked) ?? asked;
  if (!existsSync(folder)) throw new UserError(`There is no folder ${folder}.`);
  const found = sessionIn(context, folder);
  if (found) return withAllSessions(context, found.summary, found.cwd);
  const parts = { root: rootFor(context, folder), workspace: context.workspace(), facts: sessions.facts('memory') };
  return new Repository(context, { ...parts, sessions: [], cwd: asked });
}
