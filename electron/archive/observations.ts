import { hash } from 'node:crypto';
import { sep } from 'node:path';
import { decodeText } from '#electron/workspace/read-file.ts';
import { type Database, pack, unpack } from './database.ts';
import type { Tombstones } from './tombstones.ts';
import type { Observation, Observations } from './types.ts';

export interface ObservationRow extends Observation {
  session: string | null;
  size: number | null;
  /** The latest modification time seen with this content. */
  touched: number | null;
}

/** Bounds between which lie the paths under a folder. */
export const rangeUnder = (folder: string): [string, string] => [
  folder + sep,
  folder + String.fromCharCode(sep.charCodeAt(0) + 1),
];

/** Seeing the same file again within this time is not worth a write. */
const RESIGHTING_MS = 1000;

export class ObservationStore implements Observations {
  readonly #durable: Database;
  readonly #tombstones: Tombstones;

  constructor(durable: Database, tombstones: Tombstones) {
    this.#durable = durable;
    this.#tombstones = tombstones;
  }

  record(path: string, bytes: Uint8Array | null, modified: number | null, session?: string): void {
    if (this.#tombstones.covering('path', path) !== undefined) return;
    const digest = bytes && hash('sha256', bytes);
    const now = Date.now();
    const seen = this.latest(path);
    if (seen?.hash === digest && seen.touched === modified && now - seen.lastSeen < RESIGHTING_MS) return;
    this.#durable.write(() => {
      const latest = this.latest(path);
      if (latest?.hash === digest) {
        this.#durable.run('UPDATE observations SET lastSeen = ?, touched = ? WHERE id = ?', now, modified, latest.id);
      } else {
        if (bytes) this.#durable.run('INSERT OR IGNORE INTO contents VALUES (?, ?)', digest, pack(bytes));
        const sql = 'INSERT INTO observations VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)';
        this.#durable.run(sql, path, session ?? null, digest, bytes?.length ?? null, modified, modified, now, now);
      }
    });
  }

  latest(path: string): ObservationRow | undefined {
    return this.#durable.get('SELECT * FROM observations WHERE path = ? ORDER BY id DESC LIMIT 1', path);
  }

  of(path: string): ObservationRow[] {
    return this.#durable.all('SELECT * FROM observations WHERE path = ? ORDER BY id', path);
  }

  under(folder: string): ObservationRow[] {
    return this.#durable.all(
      'SELECT * FROM observations WHERE path > ? AND path < ? ORDER BY id',
      ...rangeUnder(folder),
    );
  }

  text({ hash: digest }: Pick<Observation, 'hash'>): string | null {
    const row = this.#durable.get<{ packed: Buffer }>('SELECT packed FROM contents WHERE hash = ?', digest);
    return row ? decodeText(unpack(row.packed)) : null;
  }
}
