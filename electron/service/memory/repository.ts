import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'pathe';
import type { ServiceContext } from '#electron/service/types.ts';
import { checkoutOf, DiskTree } from '#electron/workspace/disk-tree.ts';
import {
  type DiskNote,
  type NoteFolder,
  noteFolders,
  projectSlug,
  slugsFor,
} from '#electron/workspace/memory-folders.ts';
import { memoryProblems } from '#electron/workspace/memory-health.ts';
import { findRepository } from '#electron/workspace/repository.ts';
import type { Workspace } from '#electron/workspace/workspace.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { MemoryFacts, TouchFacts } from '#shared/memory/facts.ts';
import { noteFields } from '#shared/memory/note.ts';
import { REVIEWS, type SavedReview } from '#shared/memory/review.ts';
import type { Problem } from '#shared/memory/types.ts';
import { canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { UserError } from '#shared/user-error.ts';

export interface Target {
  session?: string;
  folder?: string;
}

/** A note, whether or not it is still on disk. */
export interface NoteRef {
  folder: NoteFolder;
  name: string;
  path: string;
  current: DiskNote | undefined;
}

export const repositoryKey = ({ root, project }: SessionSummary): string => `${root}\n${project}`;

interface Parts {
  root: string | null;
  workspace: Workspace;
  /** Newest first. */
  sessions: SessionSummary[];
  facts: ReadonlyMap<string, MemoryFacts>;
  /** The working directory asked about, as it would be recorded. */
  cwd: string;
}

/** A repository with its worktrees, sessions and memory, as they are at one moment. */
export class Repository {
  readonly context: ServiceContext;
  readonly root: string | null;
  readonly workspace: Workspace;
  readonly sessions: SessionSummary[];
  readonly facts: ReadonlyMap<string, MemoryFacts>;
  /** The checkout asked about. */
  readonly current: DiskTree;
  readonly #checkouts = new Map<string, DiskTree>();
  readonly #folders = new Map<DiskTree, NoteFolder[]>();

  constructor(context: ServiceContext, { root, workspace, sessions, facts, cwd }: Parts) {
    this.context = context;
    this.root = root;
    this.workspace = workspace;
    this.sessions = sessions;
    this.facts = facts;
    this.current = this.checkoutAt(cwd);
  }

  get path(): string {
    return this.sessions[0]?.project ?? this.current.path;
  }

  checkoutAt(cwd: string): DiskTree {
    const known = this.#checkouts.get(cwd);
    if (known) return known;
    const top = checkoutOf(this.workspace, cwd);
    const tree = this.#checkouts.get(top) ?? new DiskTree(this.workspace, top);
    this.#checkouts.set(cwd, tree).set(top, tree);
    return tree;
  }

  checkoutOf({ cwd }: SessionSummary): DiskTree {
    return cwd === null ? this.current : this.checkoutAt(cwd);
  }

  /** The current one, then every other in which a session ran and that still exists. */
  checkouts(): DiskTree[] {
    const used = new Set(this.sessions.map((session) => this.checkoutOf(session)));
    return [this.current, ...[...used].filter((checkout) => checkout !== this.current && checkout.has('.'))];
  }

  touches(): TouchFacts[] {
    return this.sessions.flatMap(({ id }) => this.facts.get(id)?.touches ?? []);
  }

  folders(checkout: DiskTree = this.current): NoteFolder[] {
    const known = this.#folders.get(checkout);
    if (known) return known;
    const transcripts = this.sessions.map(({ file }) => basename(dirname(canonicalPath(file))));
    const folders = noteFolders(this.root, checkout, {
      loadedIndex: this.touches().find(({ action }) => action === 'load')?.path,
      slugs: [...new Set([projectSlug(this.path), ...slugsFor(checkout), ...transcripts])],
    });
    this.#folders.set(checkout, folders);
    for (const folder of folders) if (folder.kind !== 'auto') this.observe(folder);
    return folders;
  }

  /** The indexer archives the default folders; the others are archived whenever they are read. */
  observe(folder: NoteFolder): void {
    if (!folder.tree.has('.')) return;
    const { observations } = this.context;
    const notes = folder.notes();
    for (const { file, bytes, modified } of notes) observations.record(file, bytes, modified);
    for (const path of new Set(observations.under(folder.tree.locate('.') ?? folder.path).map(({ path }) => path))) {
      if (!existsSync(path)) observations.record(path, null, null);
    }
  }

  /** The names of every note that the disk, the archive or a log knows in a folder. */
  names(folder: NoteFolder): string[] {
    const local = folder.tree.locate('.');
    const observed =
      local === null ? [] : this.context.observations.under(local).map(({ path }) => pathBelow(local, path));
    const recorded = [...new Set(this.touches().map(({ path }) => path))].map((path) => folder.nameOf(path));
    const names = [...folder.notes().map(({ name }) => name), ...observed, ...recorded];
    return [...new Set(names)].filter((name): name is string => name?.endsWith('.md') ?? false);
  }

  noteIn(folder: NoteFolder, name: string): NoteRef {
    return { folder, name, path: join(folder.path, name), current: folder.notes().find((note) => note.name === name) };
  }

  /** By its path here or in a transcript, or by its name with or without `.md`. */
  note(reference: string): NoteRef {
    for (const folder of this.folders()) {
      const wanted = pathBelow(folder.path, reference) ?? folder.nameOf(reference) ?? canonicalPath(reference);
      const name = this.names(folder).find((known) => known === wanted || known === `${wanted}.md`);
      if (name) return this.noteIn(folder, name);
    }
    throw new UserError(`The memory of ${this.path} has no note ${reference}.`);
  }

  problems(checkout: DiskTree = this.current): Problem[] {
    const reviews = this.context.documents<SavedReview>(REVIEWS).list();
    return this.folders(checkout).flatMap((folder) =>
      memoryProblems(folder, checkout, {
        root: this.root,
        reviews,
        isForeign: (note) => this.#wasWrittenElsewhere(folder, note),
      }),
    );
  }

  #wasWrittenElsewhere(folder: NoteFolder, { name, text }: DiskNote): boolean {
    const { originSession } = noteFields(text);
    const writers = [...this.facts].filter(
      ([id, { touches }]) =>
        id === originSession || touches.some(({ action, path }) => action === 'write' && folder.nameOf(path) === name),
    );
    return writers.length > 0 && !writers.some(([id]) => this.sessions.some((session) => session.id === id));
  }
}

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

/** With `complete`, it waits until every session of the repository has been analysed. */
export async function openRepository(
  context: ServiceContext,
  target: Target,
  complete: boolean = true,
): Promise<Repository> {
  const folder = target.folder === undefined ? undefined : (context.workspace().locate(target.folder) ?? target.folder);
  if (target.session === undefined && (folder === undefined || !existsSync(folder))) {
    throw new UserError(folder === undefined ? 'Name a session or a folder.' : `There is no folder ${folder}.`);
  }
  const found = target.session === undefined ? sessionIn(context, folder ?? '') : null;
  const summary = target.session === undefined ? found?.summary : context.sessions.summary(target.session);
  const sessions = summary ? siblingsOf(context, summary) : [];
  await context.sessions.analyse((complete ? sessions : summary ? [summary] : []).map(({ id }) => id));
  return new Repository(context, {
    root: summary ? summary.root : rootFor(context, folder ?? ''),
    workspace: context.workspace(summary),
    sessions,
    facts: context.sessions.facts('memory'),
    cwd: found?.cwd ?? summary?.cwd ?? summary?.project ?? target.folder ?? '',
  });
}
