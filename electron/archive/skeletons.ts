import type { Digest } from '#shared/transcript/digest.ts';
import type { Entry } from '#shared/transcript/entry.ts';
import { type Database, unpack } from './database.ts';

/** What is derived from one frame. */
export interface DerivedFrame {
  offset: number;
  /** The times of its earliest and latest record. */
  start: number;
  end: number;
  unreadable: number;
  /** A 64-bit float a record, equal for a record's copies. */
  identities: Uint8Array;
  /** JSON: the files that it reads or changes. */
  paths: string;
  filter: Uint8Array;
  /** Packed JSON. */
  entries: Buffer;
}

export interface DigestRow {
  /** How many of the transcript's bytes have been derived. */
  size: number;
  digest: string;
}

export type FrameTimes = Pick<DerivedFrame, 'offset' | 'start' | 'end'> & { id: number; transcript: number };

/** Everything derived from transcripts frame by frame: entries, digests and search filters. */
export class SkeletonStore {
  readonly #derived: Database;

  constructor(derived: Database) {
    this.#derived = derived;
  }

  digest(transcript: number): DigestRow | undefined {
    return this.#derived.get('SELECT size, digest FROM digests WHERE transcript = ?', transcript);
  }

  sizes(): Map<number, number> {
    const rows = this.#derived.all<{ transcript: number; size: number }>('SELECT transcript, size FROM digests');
    return new Map(rows.map(({ transcript, size }) => [transcript, size]));
  }

  /** Frames are a function of the bytes, so it does no harm if two processes save the same ones. */
  save(transcript: number, size: number, digest: Digest, frames: DerivedFrame[]): void {
    this.#derived.write(() => {
      if ((this.digest(transcript)?.size ?? 0) > size) return;
      this.#derived.run('INSERT OR REPLACE INTO digests VALUES (?, ?, ?)', transcript, size, JSON.stringify(digest));
      const sql = `INSERT OR REPLACE INTO frames
        VALUES (NULL, :transcript, :offset, :start, :end, :unreadable, :identities, :paths, :filter, :entries)`;
      for (const frame of frames) this.#derived.run(sql, { ...frame, transcript });
    });
  }

  offsets(transcript: number, from: number): number[] {
    const sql = 'SELECT offset FROM frames WHERE transcript = ? AND offset >= ? ORDER BY offset';
    return this.#derived.all<{ offset: number }>(sql, transcript, from).map(({ offset }) => offset);
  }

  entries(transcript: number, offset: number): Entry[] {
    const row = this.#derived.get<DerivedFrame>(
      'SELECT entries FROM frames WHERE transcript = ? AND offset = ?',
      transcript,
      offset,
    );
    return row ? JSON.parse(unpack(row.entries).toString()) : [];
  }

  times(): FrameTimes[] {
    return this.#derived.all('SELECT id, transcript, offset, start, end FROM frames INDEXED BY frame_times');
  }

  filter(frame: number): Uint8Array | undefined {
    return this.#derived.get<DerivedFrame>('SELECT filter FROM frames WHERE id = ?', frame)?.filter;
  }

  paths(transcript: number): string[] {
    const rows = this.#derived.all<DerivedFrame>('SELECT paths FROM frames WHERE transcript = ?', transcript);
    return rows.flatMap(({ paths }) => JSON.parse(paths));
  }

  /** A record that several files hold counts once. */
  count(transcripts: number[]): { records: number; unreadable: number } {
    const chosen = 'FROM frames WHERE transcript IN (SELECT value FROM json_each(?))';
    const ids = JSON.stringify(transcripts);
    const { sqlite } = this.#derived;
    // Row by row into one array, since a large archive has millions; in one transaction, so that the size holds.
    return sqlite.transaction(() => {
      const sql = `SELECT total(length(identities)) AS size, total(unreadable) AS unreadable ${chosen}`;
      const { size = 0, unreadable = 0 } = this.#derived.get<{ size: number; unreadable: number }>(sql, ids) ?? {};
      const bytes = new Uint8Array(size);
      let filled = 0;
      for (const identities of sqlite.prepare<string, Buffer>(`SELECT identities ${chosen}`).pluck().iterate(ids)) {
        bytes.set(identities, filled);
        filled += identities.length;
      }
      const sorted = new Float64Array(bytes.buffer).sort();
      let records = 0;
      for (let at = 0; at < sorted.length; at++) if (sorted[at] !== sorted[at - 1]) records++;
      return { records, unreadable };
    })();
  }

  contentFilter(hash: string, make: () => Uint8Array): Uint8Array {
    const known = this.#derived.get<DerivedFrame>('SELECT filter FROM contentFilters WHERE hash = ?', hash)?.filter;
    if (known) return known;
    const filter = make();
    this.#derived.run('INSERT OR REPLACE INTO contentFilters VALUES (?, ?)', hash, filter);
    return filter;
  }
}
