import { type Dirent, existsSync, readdirSync } from 'node:fs';
import ignore from 'ignore';
import { dirname, join, relative } from 'pathe';
import type { Checkout } from '#shared/memory/tree.ts';
import { canonicalPath } from '#shared/transcript/paths.ts';
import { findRepository } from './repository.ts';
import { Workspace } from './workspace.ts';

const MAX_FOLDERS = 3000;
const UNVISITED = /^(?:node_modules|\.git|\.?venv|__pycache__|worktrees)$/;

/** A folder as it is on disk now, uncommitted changes included. It remembers what it has seen, so make one per question. */
export class DiskTree implements Checkout {
  readonly path: string;
  readonly workspace: Workspace;
  readonly #present = new Map<string, boolean>();
  readonly #texts = new Map<string, string | null>();
  readonly #ignored = new Map<string, ignore.Ignore | null>();
  #files: ReturnType<Checkout['files']> | undefined;

  constructor(workspace: Workspace, path: string) {
    this.workspace = workspace;
    this.path = canonicalPath(path);
  }

  /** A folder of this machine. With `confined`, no link may lead out of it. */
  static local(path: string, confined: boolean = false): DiskTree {
    const maps = [{ from: path, to: path }];
    return new DiskTree(new Workspace({ maps, foreign: confined, onRead: () => {} }), path);
  }

  locate(path: string): string | null {
    return this.workspace.locate(join(this.path, path));
  }

  has(path: string): boolean {
    return this.#present.getOrInsertComputed(path, () => existsSync(this.locate(path) ?? ''));
  }

  read(path: string): string | null {
    return this.#texts.getOrInsertComputed(path, () => {
      const file = this.has(path) ? this.workspace.read(join(this.path, path)) : null;
      return file?.state === 'text' ? file.text : null;
    });
  }

  list(folder: string): string[] {
    return this.#entries(folder).map(({ name }) => name.normalize('NFC'));
  }

  ignores(path: string): boolean {
    const segments = join(path)
      .split('/')
      .filter((segment) => segment && segment !== '.');
    return segments.some((_, depth) => {
      const [folder, rest] = [segments.slice(0, depth).join('/'), segments.slice(depth).join('/')];
      const rules = this.#ignored.getOrInsertComputed(folder, () => {
        const text = this.read(join(folder, '.gitignore'));
        return text === null ? null : ignore({ allowRelativePaths: true }).add(text);
      });
      return rules?.ignores(rest) || rules?.ignores(`${rest}/`);
    });
  }

  files(): ReturnType<Checkout['files']> {
    this.#files ??= this.below('.');
    return this.#files;
  }

  /** The files under one folder. Ignored folders, and checkouts inside this one, are left out. */
  below(top: string): ReturnType<Checkout['files']> {
    const [paths, folders]: [string[], string[]] = [[], [top]];
    for (const [visited, folder] of folders.entries()) {
      if (visited >= MAX_FOLDERS) return { paths, complete: false };
      for (const entry of this.#entries(folder)) {
        const path = join(folder, entry.name.normalize('NFC'));
        if (!entry.isDirectory()) paths.push(path);
        else if (!UNVISITED.test(entry.name) && (top !== '.' || !this.ignores(path))) folders.push(path);
      }
    }
    return { paths, complete: true };
  }

  #entries(folder: string): Dirent[] {
    const local = this.locate(folder);
    try {
      return local === null
        ? []
        : readdirSync(local, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch {
      return [];
    }
  }
}

/** The top of the checkout that holds a recorded folder, as it would be recorded; the folder itself outside git. */
export function checkoutOf(workspace: Workspace, folder: string): string {
  const local = workspace.locate(folder);
  const checkout = local !== null && existsSync(local) ? findRepository(local)?.checkout : undefined;
  if (local === null || checkout === undefined) return canonicalPath(folder);
  const top = join(folder, relative(local, checkout));
  // A mapped copy may lie inside some other repository.
  return canonicalPath(workspace.locate(top) === checkout ? top : folder);
}

/** A folder and those above it, outermost first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder || parent === '.' ? [folder] : [...ancestors(parent), folder];
}
