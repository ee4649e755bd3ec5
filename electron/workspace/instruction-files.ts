import { basename, dirname, isAbsolute, join, relative } from 'pathe';
import picomatch from 'picomatch';
import { frontmatter } from '#shared/memory/frontmatter.ts';
import { contentLines, loadedText } from '#shared/memory/markdown.ts';
import { splitIndex } from '#shared/memory/memory-index.ts';
import type { TextFile } from '#shared/memory/note.ts';
import { INDEX_NAME, type InstructionFile, type InstructionKind } from '#shared/memory/types.ts';
import { asString, asStrings } from '#shared/transcript/json.ts';
import { canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { ancestors, checkoutOf, DiskTree } from './disk-tree.ts';
import { homeOf, memorySettings, noteFolders, slugsFor } from './memory-folders.ts';
import type { Workspace } from './workspace.ts';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  linux: '/etc/claude-code',
  win32: 'C:/Program Files/ClaudeCode',
};
const MAX_IMPORT_HOPS = 4;
const MAX_LOADED_BYTES = 4 * 1024 * 1024;

function importsIn(text: string): string[] {
  const prose = contentLines(text).flatMap((line) => (line.code === null ? line.text.replace(/`[^`]*`/g, '') : []));
  return [...prose.join('\n').matchAll(/(?<=^|\s)@((?:\\ |\S)+)/g)].map(([, target = '']) =>
    target.replace(/#.*|[.,;:)]+$/, '').replaceAll('\\ ', ' '),
  );
}

function globsIn(text: string): string[] {
  const { paths } = frontmatter(text);
  return (
    asString(paths)
      ?.split(/,(?![^{]*\})/)
      .map((glob) => glob.trim()) ?? asStrings(paths)
  );
}

/** The instruction files on disk for one working directory, and what makes each load. */
export class InstructionFiles {
  readonly checkout: DiskTree;
  readonly #root: string | null;
  readonly #cwd: string;
  readonly #excluded: (path: string) => boolean;

  constructor(workspace: Workspace, root: string | null, cwd: string) {
    this.#root = root;
    this.#cwd = canonicalPath(cwd);
    this.checkout = new DiskTree(workspace, checkoutOf(workspace, cwd));
    this.#excluded = picomatch(memorySettings(root, this.checkout).excludes.filter(Boolean), { dot: true });
  }

  /** A recorded path, or one in the Claude folder. */
  read(path: string): string | null {
    return this.#folder(dirname(path)).read(basename(path));
  }

  /** Those that Claude Code looks at when it starts, in its order. */
  atStart(): InstructionFile[] {
    const managed = MANAGED_FOLDERS[process.platform];
    const chain = ancestors(this.#cwd).flatMap((folder) => [
      ...this.#file(join(folder, 'CLAUDE.md'), 'project'),
      ...(this.#hasProjectSettings(folder) ? this.#claudeFolder(join(folder, '.claude'), 'project') : []),
      ...this.#file(join(folder, 'CLAUDE.local.md'), 'local'),
    ]);
    const shadowing = chain.find(({ kind }) => kind === 'project' || kind === 'local');
    const agents = ancestors(this.#cwd)
      .flatMap((folder) => this.#file(join(folder, 'AGENTS.md'), 'agents'))
      .map((file) =>
        shadowing ? { ...file, never: `AGENTS.md is skipped where there is a ${basename(shadowing.path)}.` } : file,
      );
    const files = [
      ...(managed ? this.#file(join(managed, 'CLAUDE.md'), 'managed') : []),
      ...(this.#root ? this.#claudeFolder(this.#root, 'user') : []),
      ...chain,
    ];
    const seen = new Set(files.map(({ path }) => path));
    const withImports = files.flatMap((file) => [file, ...this.#imports(file, seen, 1)]);
    return [
      ...withImports,
      ...agents.flatMap((file) => (seen.has(file.path) ? [] : [file, ...this.#imports(file, seen, 1)])),
    ];
  }

  /** Those that load only when something calls for them: nested files and skills. */
  onDemand(): InstructionFile[] {
    const above = new Set(ancestors(this.#cwd).flatMap((folder) => [folder, join(folder, '.claude')]));
    const nested = this.checkout
      .files()
      .paths.filter((path) => /(?:^|\/)CLAUDE(?:\.local)?\.md$/.test(path))
      .map((path) => join(this.checkout.path, path))
      .flatMap((path) => (above.has(dirname(path)) ? [] : this.#file(path, 'nested')));
    const skills = [...(this.#root ? [this.#root] : []), join(this.checkout.path, '.claude')].flatMap((folder) =>
      this.#folder(folder)
        .list('skills')
        .flatMap((name) => this.#file(join(folder, 'skills', name, 'SKILL.md'), 'skill')),
    );
    return [...nested, ...skills];
  }

  /** The `.claude` of a home folder is a Claude folder, not a project's. */
  #hasProjectSettings(folder: string): boolean {
    return (
      pathBelow(this.checkout.path, folder) !== null && relative(join(folder, '.claude'), this.#root ?? '/') !== ''
    );
  }

  #folder(path: string): DiskTree {
    const inRoot = this.#root !== null && pathBelow(this.#root, path) !== null;
    return inRoot ? DiskTree.local(path) : new DiskTree(this.checkout.workspace, path);
  }

  #claudeFolder(folder: string, kind: InstructionKind): InstructionFile[] {
    const rules = this.#folder(folder)
      .below('rules')
      .paths.flatMap((path) => (path.endsWith('.md') ? this.#file(join(folder, path), 'rule') : []));
    return [...this.#file(join(folder, 'CLAUDE.md'), kind), ...rules];
  }

  #file(path: string, kind: InstructionKind): InstructionFile[] {
    const text = this.read(path);
    if (text === null) return [];
    const file: InstructionFile = { path, kind, text, globs: kind === 'rule' ? globsIn(text) : [], never: null };
    if (kind !== 'skill' && this.#excluded(path)) file.never = 'It matches claudeMdExcludes in the settings.';
    else if (Buffer.byteLength(text) > MAX_LOADED_BYTES) file.never = 'It is over 4 MiB.';
    else if (!loadedText(text)) file.never = 'It holds nothing but comments or frontmatter.';
    return [file];
  }

  #imports(parent: InstructionFile, seen: Set<string>, hop: number): InstructionFile[] {
    if (parent.never !== null) return [];
    return importsIn(parent.text).flatMap((target) => {
      const expanded = this.#root ? target.replace(/^~(?=\/)/, homeOf(this.#root)) : target;
      const path = isAbsolute(expanded) ? expanded : join(dirname(parent.path), expanded);
      const [file] = seen.has(path) ? [] : this.#file(path, 'import');
      if (!file) return [];
      seen.add(path);
      const never = hop > MAX_IMPORT_HOPS ? `It is more than ${MAX_IMPORT_HOPS} imports deep.` : file.never;
      const imported = { ...file, globs: parent.globs, importedBy: parent.path, never };
      return [imported, ...this.#imports(imported, seen, hop + 1)];
    });
  }
}

/** The files that every session in a working directory starts with, as they are on disk. */
export const standingFiles = (workspace: Workspace, root: string | null, cwd: string): InstructionFile[] =>
  new InstructionFiles(workspace, root, cwd)
    .atStart()
    .filter(({ never, globs }) => never === null && globs.length === 0);

/** The same, as they would load, and the loaded part of the memory index. */
export function startupTexts(workspace: Workspace, root: string | null, cwd: string): TextFile[] {
  const checkout = new DiskTree(workspace, checkoutOf(workspace, cwd));
  const [auto] = memorySettings(root, checkout).enabled
    ? noteFolders(root, checkout, { slugs: slugsFor(checkout) })
    : [];
  const index = auto?.kind === 'project' ? null : auto?.tree.read(INDEX_NAME);
  return [
    ...standingFiles(workspace, root, cwd).map(({ path, text }) => ({ path, text: loadedText(text) })),
    ...(auto && index ? [{ path: join(auto.path, INDEX_NAME), text: splitIndex(index).loaded }] : []),
  ];
}
