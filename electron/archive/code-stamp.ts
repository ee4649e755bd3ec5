import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A hash of the source that derived data comes from. The build works it out once and puts it in place of this. */
export function hashSource(project: string): string {
  const hash = createHash('sha256');
  for (const folder of ['shared', 'electron/archive', 'electron/ingest']) {
    const names = readdirSync(join(project, folder), { recursive: true, encoding: 'utf8' });
    for (const name of names.filter((file) => /\.(?:ts|json)$/.test(file)).sort())
      hash.update(readFileSync(join(project, folder, name)));
  }
  return hash.digest('hex').slice(0, 12);
}

export const codeStamp = (): string =>
  process.env.AFTERIMAGE_CODE_STAMP ?? hashSource(join(import.meta.dirname, '../..'));
