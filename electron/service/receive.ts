import { hash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { Params } from '#shared/api.ts';
import { UserError } from '#shared/user-error.ts';
import type { CoreContext } from './types.ts';

/** The files are on disk only while they are indexed, so that forgetting a session leaves no copy. */
export async function receive(context: CoreContext, { files }: Params<'sessions.receive'>): Promise<SessionSummary[]> {
  // The same drop lands in the same place, and so opens the same sessions.
  const folder = join(context.dataFolder, 'dropped', hash('sha256', JSON.stringify(files)).slice(0, 12));
  try {
    for (const { path, gzipBase64 } of files) {
      const file = join(folder, path);
      if (!file.startsWith(folder + sep)) throw new UserError(`${path} is not the name of a dropped file.`);
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await pipeline([Buffer.from(gzipBase64, 'base64')], createGunzip(), createWriteStream(file, { mode: 0o600 }));
    }
    return await context.sessions.references.import(folder).catch((error: Error) => {
      error.message = error.message.replace(folder, 'What was dropped');
      throw error;
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
    await context.refollow();
  }
}
