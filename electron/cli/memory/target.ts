import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Service } from '#electron/service/types.ts';

export const REPOSITORY_HELP = 'a folder of the repository, or one of its sessions (default: the current folder)';

export async function repositoryTarget(
  { context }: Service,
  reference: string = '.',
): Promise<{ folder: string } | { session: string }> {
  const isFolder =
    statSync(reference, { throwIfNoEntry: false })?.isDirectory() ?? /[\\/](?!.*\.jsonl$)/.test(reference);
  return isFolder ? { folder: resolve(reference) } : { session: (await context.sessions.refreshOne(reference)).id };
}
