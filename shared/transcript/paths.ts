/** Recorded paths come from any system, so nothing here depends on the one we run on. */

const WINDOWS_START = /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\)/;

/** One spelling for comparing: forward slashes, composed accents, an upper-case drive, no trailing slash. */
export function canonicalPath(path: string): string {
  const slashed = WINDOWS_START.test(path)
    ? path.replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    : path;
  return slashed.normalize('NFC').replace(/(?<=[^/])\/+$/, '');
}

/** The part of `path` below `folder`, by whole segments: '' for the folder itself, null for a path outside it. */
export function pathBelow(folder: string, path: string): string | null {
  const [outer, inner] = [canonicalPath(folder), canonicalPath(path)];
  if (inner === outer) return '';
  const prefix = outer.endsWith('/') ? outer : `${outer}/`;
  return inner.startsWith(prefix) ? inner.slice(prefix.length) : null;
}

export const baseName = (path: string): string => canonicalPath(path).split('/').at(-1) ?? path;

/** The main checkout, for a folder where Claude Code makes worktrees; any other folder as it is. */
export const outsideWorktree = (cwd: string): string => cwd.replace(/[\\/]\.(?:claude[\\/])?worktrees[\\/].*/, '');

/** Relative to `cwd` where it lies inside it. */
export const displayPath = (path: string, cwd: string | null): string => (cwd && pathBelow(cwd, path)) || path;

/** A note or index in auto memory, subagent memory or a project's own `.memory/`. */
export const isMemoryPath = (path: string): boolean =>
  /(?:\/projects\/[^/]+\/memory|\/agent-memory|\/\.memory)\/.+\.md$|\/MEMORY\.md$/.test(canonicalPath(path));
