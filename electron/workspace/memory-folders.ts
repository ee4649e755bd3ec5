import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'pathe';
import { plainText } from '#shared/memory/markdown.ts';
import type { Note } from '#shared/memory/note.ts';
import { parseJsonObject } from '#shared/memory/toolchain.ts';
import { INDEX_NAME, type MemoryFolder } from '#shared/memory/types.ts';
import { asString, asStrings } from '#shared/transcript/json.ts';
import { canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { DiskTree } from './disk-tree.ts';
import { findRepository } from './repository.ts';

interface MemorySettings {
  directory: string | null;
  enabled: boolean;
  /** Globs of instruction files that never load. */
  excludes: string[];
}

/** The home folder of whoever owns a Claude folder. */
export const homeOf = (root: string): string => (basename(root) === '.claude' ? dirname(root) : homedir());

/** Only these keys leave this function: the same files can hold API keys. */
export function memorySettings(root: string | null, checkout: DiskTree): MemorySettings {
  const layers = [
    root && DiskTree.local(root).read('settings.json'),
    checkout.read('.claude/settings.json'),
    checkout.read('.claude/settings.local.json'),
  ].map(parseJsonObject);
  const last = (key: string): unknown => layers.findLast((layer) => key in layer)?.[key];
  const directory = asString(last('autoMemoryDirectory'))?.replace(/^~(?=[\\/])/, () => (root ? homeOf(root) : '~'));
  return {
    directory: directory && isAbsolute(directory) ? canonicalPath(directory) : null,
    enabled: last('autoMemoryEnabled') !== false,
    excludes: layers.flatMap((layer) => asStrings(layer.claudeMdExcludes)),
  };
}

/** The name of a project's folder under `projects/`. */
export const projectSlug = (path: string): string => path.replace(/[^A-Za-z0-9]/g, '-');

/** The project slug and the note's name, for a path in a default memory folder. */
const splitAutoPath = (path: string): [slug: string, name: string] | null => {
  const [, slug, name] = /\/projects\/([^/]+)\/memory\/(.+)$/.exec(canonicalPath(path)) ?? [];
  return slug && name ? [slug, name] : null;
};

export interface DiskNote extends Note {
  bytes: Buffer;
  modified: number;
  /** As the file system spells it. */
  file: string;
}

/** One folder of notes. */
export class NoteFolder {
  readonly kind: MemoryFolder['kind'];
  readonly tree: DiskTree;
  /** On this machine; as recorded where it cannot be reached. */
  readonly path: string;
  readonly #namesOfPaths = new Map<string, string | null>();
  #notes: DiskNote[] | undefined;

  constructor(kind: MemoryFolder['kind'], tree: DiskTree) {
    this.kind = kind;
    this.tree = tree;
    this.path = canonicalPath(tree.locate('.') ?? tree.path);
  }

  /** The index first. */
  notes(): DiskNote[] {
    this.#notes ??= this.#names().flatMap((name) => {
      const read = this.tree.workspace.read(join(this.tree.path, name));
      if (read.state !== 'text') return [];
      const { text, bytes, modified } = read;
      return { name, path: join(this.path, name), file: read.path, text: plainText(text), bytes, modified };
    });
    return this.#notes;
  }

  unreadable(): string[] {
    return this.#names().filter((name) => !this.notes().some((note) => note.name === name));
  }

  #names(): string[] {
    return this.tree
      .below('./')
      .paths.filter((name) => name.endsWith('.md') && !basename(name).startsWith('.'))
      .sort((a, b) => Number(b === INDEX_NAME) - Number(a === INDEX_NAME));
  }

  /** What a path in a transcript is called here; null if it lies elsewhere. */
  nameOf(recorded: string): string | null {
    return this.#namesOfPaths.getOrInsertComputed(recorded, () => this.#findName(recorded));
  }

  #findName(recorded: string): string | null {
    const auto = splitAutoPath(recorded);
    if (auto && this.kind === 'auto') return auto[0] === basename(dirname(this.path)) ? auto[1] : null;
    if (this.kind === 'project') return /(?:^|\/)\.memory\/(.+)$/.exec(recorded)?.[1] ?? null;
    return pathBelow(this.tree.path, recorded) ?? pathBelow(this.path, this.tree.workspace.locate(recorded) ?? '');
  }
}

/** What is known of where a repository's auto memory lies, besides its settings. */
interface MemoryClues {
  /** The index that a session last loaded. */
  loadedIndex?: string;
  /** Folders under `projects/` that may hold it, likeliest first. */
  slugs: string[];
}

function autoFolder(root: string | null, checkout: DiskTree, { loadedIndex, slugs }: MemoryClues): NoteFolder[] {
  const { directory } = memorySettings(root, checkout);
  const loadedSlug = loadedIndex && splitAutoPath(loadedIndex)?.[0];
  const elsewhere = directory ?? (loadedIndex && (!loadedSlug || root === null) ? dirname(loadedIndex) : null);
  if (elsewhere) return [new NoteFolder('setting', new DiskTree(checkout.workspace, elsewhere))];
  if (root === null) return [];
  const trees = (loadedSlug ? [loadedSlug] : slugs).map((slug) =>
    DiskTree.local(join(root, 'projects', slug, 'memory'), true),
  );
  const tree = trees.find((candidate) => candidate.has('.')) ?? trees[0];
  return tree ? [new NoteFolder('auto', tree)] : [];
}

/** The auto memory that a checkout shares with its worktrees, then its own `.memory/`. */
export function noteFolders(root: string | null, checkout: DiskTree, clues: MemoryClues): NoteFolder[] {
  const auto = autoFolder(root, checkout, clues);
  const own = new NoteFolder('project', new DiskTree(checkout.workspace, join(checkout.path, '.memory')));
  return own.tree.has('.') && own.path !== auto[0]?.path ? [...auto, own] : auto;
}

/** The slugs that Claude Code would use for a checkout: a worktree takes its main checkout's. */
export function slugsFor(checkout: DiskTree): string[] {
  const local = checkout.locate('.');
  const repository = local === null ? null : findRepository(local);
  const main = repository && repository.main !== repository.checkout ? [repository.main] : [];
  return [...main, checkout.path].map(projectSlug);
}
