import { git } from '#electron/workspace/git.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { Family } from '#shared/memory/managers.ts';
import { toolchainAt } from '#shared/memory/toolchain.ts';
import type { Tree } from '#shared/memory/tree.ts';
import type { CommitState } from '#shared/memory/types.ts';
import type { Repository } from './repository.ts';

const MAX_COMMITS = 20_000;

type GitQuestion = Parameters<typeof git>;

const answers = new WeakMap<Repository, Map<string, Promise<string | null>>>();

/** Hundreds of sessions share a few branches and commits, so git is asked each thing once. */
function ask(repository: Repository, ...question: GitQuestion): Promise<string | null> {
  const known = answers.getOrInsertComputed(repository, () => new Map());
  return known.getOrInsertComputed(JSON.stringify(question), () => git(...question));
}

/** A worktree may be gone; its commits are in any other checkout. */
function gitFolder(repository: Repository, summary: SessionSummary): string | null {
  const own = repository.checkoutOf(summary);
  const checkout = own.has('.git') ? own : repository.checkouts().find((other) => other.has('.git'));
  return checkout?.locate('.') ?? null;
}

/** The last commit of a branch before some time, and when it was made. */
async function lastCommit(
  repository: Repository,
  folder: string,
  branch: string,
  time: number,
): Promise<[string, number] | null> {
  const revision = branch === 'HEAD' ? branch : `refs/heads/${branch}`;
  const log = await ask(repository, folder, 'log', [
    `-${MAX_COMMITS}`,
    '--first-parent',
    '--format=%h %ct',
    revision,
    '--',
  ]);
  for (const [, commit = '', seconds] of log?.matchAll(/^(\w+) (\d+)$/gm) ?? []) {
    if (Number(seconds) * 1000 <= time) return [commit, Number(seconds) * 1000];
  }
  return null;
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
  const [commit = null, made = 0] = (searchable && (await lastCommit(repository, folder, branch, time))) || [];
  if (recorded && made <= (summary.started ?? 0)) return { branch, commit: recorded, commitEvidence: 'recorded' };
  return { branch, commit, commitEvidence: commit ? 'inferred' : 'unverified' };
}

export function commitAtStart(repository: Repository, summary: SessionSummary): Promise<CommitState> {
  const { events } = repository.context.sessions.open(summary.id).history;
  const branch = events.find(({ environment }) => environment.branch)?.environment.branch ?? null;
  return commitAt(repository, summary, branch, summary.started);
}

/** The top folder of a commit, with the files that declare a package manager. */
async function topOfCommit(repository: Repository, folder: string, commit: string): Promise<Tree | null> {
  const listing = await ask(repository, folder, 'cat-file', ['-p', `${commit}^{tree}`]);
  if (listing === null) return null;
  const names = listing.split('\n').map((line) => line.split('\t')[1] ?? '');
  const texts = new Map<string, string | null>();
  for (const name of ['package.json', 'pyproject.toml'].filter((manifest) => names.includes(manifest))) {
    texts.set(name, await ask(repository, folder, 'cat-file', ['-p', `${commit}:${name}`]));
  }
  return {
    path: commit,
    read: (path) => texts.get(path) ?? null,
    has: (path) => names.includes(path),
    list: (path) => (path === '.' ? names : []),
    ignores: () => false,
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
  const tree = await topOfCommit(repository, folder, commit);
  const committed = tree && toolchainAt(tree, '.', family).manager;
  const checkout = repository.checkoutOf(summary);
  const head = checkout.has('.git')
    ? await ask(repository, checkout.locate('.') ?? folder, 'rev-parse', ['HEAD'])
    : null;
  // Still on that commit: the checkout may have moved without committing, and git cannot say when.
  return head?.startsWith(commit) && toolchainAt(checkout, '.', family).manager !== committed ? null : committed;
}
