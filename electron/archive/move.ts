import { existsSync } from 'node:fs';
import { copyFile, mkdir, open, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { durablePath, forwardingPath } from './location.ts';

const DATABASE = /^(?:archive|derived-\w+)\.db/;

async function copyToDisk(from: string, to: string): Promise<void> {
  await copyFile(from, to);
  const copy = await open(to, 'r+');
  await copy.sync().finally(() => copy.close());
}

/** Among other files the archive gets a folder of its own. */
async function placeIn(chosen: string): Promise<string> {
  const isOurs = existsSync(durablePath(chosen)) || existsSync(forwardingPath(chosen));
  const isEmpty = (await readdir(chosen).catch(() => [])).length === 0;
  return isOurs || isEmpty ? chosen : join(chosen, 'afterimage');
}

/** Moves an archive that this process has closed, and returns where to. The old files go last, so a failure loses nothing. */
export async function moveArchive(from: string, chosen: string): Promise<string> {
  const to = await placeIn(chosen);
  if (existsSync(durablePath(to))) throw new UserError(`${to} already holds an archive.`);
  const names = (await readdir(from)).filter((name) => DATABASE.test(name));
  // SQLite removes this file when the last connection closes.
  const checkUnused = (): void => {
    if (existsSync(`${durablePath(from)}-wal`))
      throw new UserError('Another Afterimage process is using the archive. Close it and try again.');
  };
  const remove = (folder: string): Promise<unknown> =>
    Promise.allSettled(names.map((name) => rm(join(folder, name), { force: true })));
  checkUnused();
  try {
    await mkdir(to, { recursive: true, mode: 0o700 });
    for (const name of names) await copyToDisk(join(from, name), join(to, name));
    checkUnused();
    await writeFile(forwardingPath(from), `${to}\n`, { flush: true });
    await rm(forwardingPath(to), { force: true });
  } catch (error) {
    await Promise.all([remove(to), rm(forwardingPath(from), { force: true })]);
    throw new UserError(`The archive stays in ${from}. ${(error as Error).message}`);
  }
  await remove(from);
  return to;
}
