import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { normalize } from 'pathe';
import type { PathMap } from '#shared/api/settings.ts';
import { canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { type FileRead, readTextFile } from './read-file.ts';

export type DiskRead = (FileRead & { path: string }) | { state: 'unmapped' };

interface WorkspaceOptions {
  maps: readonly PathMap[];
  /** The paths come from someone else's file, so only what the user has mapped may be read. */
  foreign: boolean;
  /** Told of each file read, so that it can be watched. */
  onRead(path: string): void;
}

const isNetworkPath = (path: string): boolean => /^(?:[\\/]{2}|\/(?:net|Network)\/)/.test(path);

/** Names differ in how their accents are composed between systems. */
const existingSpelling = (path: string): string =>
  [path, path.normalize('NFC'), path.normalize('NFD')].find(existsSync) ?? path;

/** The only way from a recorded path, which is untrusted, to this machine's disk. */
export class Workspace {
  readonly #options: WorkspaceOptions;

  constructor(options: WorkspaceOptions) {
    this.#options = { ...options, maps: options.maps.toSorted((a, b) => b.from.length - a.from.length) };
  }

  /** Where a recorded path is now; null where it may not be followed. */
  locate(recorded: string): string | null {
    if (recorded.includes('\0')) return null;
    const path = normalize(canonicalPath(recorded));
    for (const { from, to } of this.#options.maps) {
      const rest = pathBelow(from, path);
      if (rest === null) continue;
      const local = existingSpelling(join(to, rest));
      const escapes =
        this.#options.foreign && existsSync(local) && pathBelow(realpathSync(to), realpathSync(local)) === null;
      return escapes ? null : local;
    }
    const followed = !this.#options.foreign && !isNetworkPath(recorded) && !isNetworkPath(path) && isAbsolute(path);
    return followed ? existingSpelling(join(path)) : null;
  }

  read(recorded: string): DiskRead {
    const path = this.locate(recorded);
    if (path === null) return { state: 'unmapped' };
    if (/[\\/]\.credentials\.json$/.test(path)) return { state: 'unreadable', path };
    this.#options.onRead(path);
    return { ...readTextFile(path), path };
  }
}
