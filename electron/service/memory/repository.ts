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

import type { Workspace } from '#electron/workspace/workspace.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { MemoryFacts, TouchFacts } from '#shared/memory/facts.ts';
import { noteFields } from '#shared/memory/note.ts';
import { REVIEWS, type SavedReview } from '#shared/memory/review.ts';
import type { Problem } from '#shared/memory/types.ts';
import { canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { UserError } from '#shared/user-error.ts';

/** A note, whether or not it is still on disk. */
export interface NoteRef {
  folder: NoteFolder;
  name: string;
  path: string;
  current: DiskNote | undefined;
}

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
  readonly #touched = new Map<NoteFolder, Map<string | null, TouchFacts[]>>();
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
    return this.#checkouts.getOrInsertComputed(cwd, () => {
      const top = checkoutOf(this.workspace, cwd);
      return this.#checkouts.getOrInsertComputed(top, () => new DiskTree(this.workspace, top));
    });
  }

  checkoutOf({ cwd }: SessionSummary): DiskTree {
    return cwd === null ? this.current : this.checkoutAt(cwd);
  }

  /** The current one, then the main one and those in which a session ran, if they still exist. */
  checkouts(): DiskTree[] {
    const used = new Set([this.checkoutAt(this.path), ...this.sessions.map((session) => this.checkoutOf(session))]);
    return [this.current, ...[...used].filter((checkout) => checkout !== this.current && checkout.has('.'))];
  }

  #touches(): TouchFacts[] {
    return this.sessions.flatMap(({ id }) => this.facts.get(id)?.touches ?? []);
  }

  /** What the logs show of a folder, by the name of each note. */
  touchesIn(folder: NoteFolder): Map<string | null, TouchFacts[]> {
    return this.#touched.getOrInsertComputed(folder, () =>
      Map.groupBy(this.#touches(), ({ path }) => folder.nameOf(path)),
    );
  }

  folders(checkout: DiskTree = this.current): NoteFolder[] {
    return this.#folders.getOrInsertComputed(checkout, () => this.#findFolders(checkout));
  }

  #findFolders(checkout: DiskTree): NoteFolder[] {
    const transcripts = this.sessions.map(({ file }) => basename(dirname(canonicalPath(file))));
    const folders = noteFolders(this.root, checkout, {
      loadedIndex: this.#touches().find(({ action }) => action === 'load')?.path,
      slugs: [...new Set([projectSlug(this.path), ...slugsFor(checkout), ...transcripts])],
    });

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

    const names = [...folder.notes().map(({ name }) => name), ...observed, ...this.touchesIn(folder).keys()];
    return [...new Set(names)].filter((name): name is string => name?.endsWith('.md') ?? false);
  }

  noteIn(folder: NoteFolder, name: string): NoteRef {
    return { folder, name, path: join(folder.path, name), current: folder.notes().find((note) => note.name === name) };
  }

  allNotes(): NoteRef[] {
    return this.folders().flatMap((folder) => this.names(folder).map((name) => this.noteIn(folder, name)));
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
