import { git } from '#electron/workspace/git.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { Family } from '#shared/memory/managers.ts';
import { toolchainAt } from '#shared/memory/toolchain.ts';
import type { Tree } from '#shared/memory/tree.ts';
import type { CommitState } from '#shared/memory/types.ts';
import type { Repository } from './repository.ts';

/** A worktree may be gone; its commits are in any other checkout. */
function gitFolder(repository: Repository, summary: SessionSummary): string | null {
  const checkouts = [repository.checkoutOf(summary), ...repository.checkouts()];
  return checkouts.find((checkout) => checkout.has('.git'))?.locate('.') ?? null;
}

/** The branch and commit at some moment of a session. The log names only the commit at which it began. */
export async function commitAt(
  repository: Repository,
  summary: SessionSummary,
  branch: string | null,
  time: number | null,
): Promise<CommitState> {
  const recorded = repository.facts.get(summary.id)?.commit ?? null;
  const folder = gitFolder(repository, summary);
  const searchable = folder && branch && time !== null && !(recorded && time === summary.started);
  const before = `--before=${new Date(time ?? 0).toISOString()}`;
  const revision = branch === 'HEAD' ? branch : `refs/heads/${branch}`;
  const found = searchable
    ? await git(folder, 'log', ['-1', '--first-parent', '--format=%h %ct', before, revision, '--'])
    : null;
  const [commit, seconds] = found?.trim().split(' ') ?? [];
  if (recorded && !(Number(seconds) * 1000 > (summary.started ?? 0)))
    return { branch, commit: recorded, commitEvidence: 'recorded' };
  return { branch, commit: commit || null, commitEvidence: commit ? 'inferred' : 'unverified' };
}

export function commitAtStart(repository: Repository, summary: SessionSummary): Promise<CommitState> {
  const { events } = repository.context.sessions.open(summary.id).history;
  const branch = events.find(({ environment }) => environment.branch)?.environment.branch ?? null;
  return commitAt(repository, summary, branch, summary.started);
}

/** The top folder of a commit, with the files that declare a package manager. */
async function topOfCommit(folder: string, commit: string): Promise<Tree | null> {
  const listing = await git(folder, 'cat-file', ['-p', `${commit}^{tree}`]);
  if (listing === null) return null;
  const names = listing.split('\n').map((line) => line.split('\t')[1] ?? '');
  const texts = new Map<string, string | null>();
  for (const name of ['package.json', 'pyproject.toml'].filter((manifest) => names.includes(manifest))) {
    texts.set(name, await git(folder, 'cat-file', ['-p', `${commit}:${name}`]));
  }
  return {
    path: commit,
    read: (path) => texts.get(path) ?? null,
    has: (path) => names.includes(path),
    list: (path) => (path === '.' ? names : []),
  };
}

/** The package manager of a session's checkout when it began; null where git cannot tell. */
export async function managerThen(
  repository: Repository,
  summary: SessionSummary,
  commit: string | null,
  family: Family,
): Promise<string | null> {
  const folder = gitFolder(repository, summary);
  if (!folder || !commit || repository.facts.get(summary.id)?.toolchainEdited) return null;
  const tree = await topOfCommit(folder, commit);
  const committed = tree && toolchainAt(tree, '.', family).manager;
  const checkout = repository.checkoutOf(summary);
  const head = checkout.has('.git') ? await git(checkout.locate('.') ?? folder, 'rev-parse', ['HEAD']) : null;
  // Still on that commit: the checkout may have moved without committing, and git cannot say when.
  return head?.startsWith(commit) && toolchainAt(checkout, '.', family).manager !== committed ? null : committed;
}
