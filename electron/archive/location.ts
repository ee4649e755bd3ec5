import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { UserError } from '#shared/user-error.ts';

/** Left where an archive used to be, with its new place. */
export const forwardingPath = (folder: string): string => join(folder, 'moved-to');

export function dataFolder(given?: string): string {
  const folder = resolve(given ?? envPaths('afterimage', { suffix: '' }).data);
  if (!existsSync(forwardingPath(folder))) return folder;
  const movedTo = readFileSync(forwardingPath(folder), 'utf8').trim();
  if (existsSync(durablePath(movedTo)) || existsSync(forwardingPath(movedTo))) return dataFolder(movedTo);
  // A new archive in its place would hide that a disk is not mounted.
  throw new UserError(
    `The archive was moved to ${movedTo}, and is not there. Put it back, or delete ${forwardingPath(folder)} to start a new one.`,
  );
}

export const durablePath = (folder: string): string => join(folder, 'archive.db');

export const defaultRoot = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
