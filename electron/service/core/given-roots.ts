import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '#electron/archive/archive.ts';
import { discoverLoose } from '#electron/ingest/discover.ts';
import { UserError } from '#shared/user-error.ts';

/** Refuses a mistaken `--root`, which would otherwise pass for a Claude folder with no sessions. */
export function checkGivenRoots(roots: string[], archive: Archive): void {
  for (const root of roots) {
    if (existsSync(join(root, 'projects')) || archive.transcripts.all().some((held) => held.root === root)) continue;
    if (!existsSync(root)) throw new UserError(`There is no folder ${root}.`);
    if (statSync(root).isDirectory() && discoverLoose(root, 1).transcripts.length === 0) continue;
    throw new UserError(
      `${root} is not a Claude folder. Give --root the folder that holds "projects", or open it with: afterimage ${root}`,
    );
  }
}
