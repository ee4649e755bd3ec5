import { crc32 } from 'node:zlib';
import { type Database, pack, unpack } from './database.ts';

/** A transcript file, and whose it is. */
export interface TranscriptFile {
  path: string;
  /** Null for one that the user opened from outside any Claude folder. */
  root: string | null;
  session: string;
  agent: string | null;
}

/** One revision of a transcript file. */
export interface Transcript extends TranscriptFile {
  id: number;
  state: 'present' | 'deleted' | 'rewritten';
  moved: 0 | 1;
  /** How many bytes are archived. */
  size: number;
  /** The file's time when it was last read to its end. */
  modified: number | null;
  born: number;
  /** 0 while only the ends of the archived bytes have been compared with the file. */
  verified: 0 | 1;
}

export interface FrameInfo {
  offset: number;
  size: number;
  line: number;
  midLine: 0 | 1;
  crc: number;
}

export interface PackedFrame extends FrameInfo {
  packed: Buffer;
}

export const packFrame = (start: { offset: number; line: number; midLine: boolean }, bytes: Buffer): PackedFrame => ({
  offset: start.offset,
  size: bytes.length,
  line: start.line,
  midLine: start.midLine ? 1 : 0,
  crc: crc32(bytes),
  packed: pack(bytes),
});

type Changes = Partial<Pick<Transcript, 'path' | 'root' | 'state' | 'moved' | 'modified' | 'verified'>>;

/** The evidence itself: each transcript's original bytes, in frames that can be read alone. */
export class TranscriptStore {
  readonly #durable: Database;

  constructor(durable: Database) {
    this.#durable = durable;
  }

  all(): Transcript[] {
    return this.#durable.all('SELECT * FROM transcripts');
  }

  byId(id: number): Transcript | undefined {
    return this.#durable.get('SELECT * FROM transcripts WHERE id = ?', id);
  }

  ofSession(session: string): Transcript[] {
    return this.#durable.all('SELECT * FROM transcripts WHERE session = ?', session);
  }

  at(path: string): Transcript | undefined {
    return this.#durable.get("SELECT * FROM transcripts WHERE path = ? AND state <> 'rewritten'", path);
  }

  /** Starts a revision, unless another process has just done so. */
  begin(file: TranscriptFile, born: number, replaces: Transcript | undefined): Transcript {
    return this.#durable.write(() => {
      if (replaces) this.update(replaces.id, { state: 'rewritten' });
      const sql = 'INSERT OR IGNORE INTO transcripts (path, root, session, agent, born) VALUES (?, ?, ?, ?, ?)';
      this.#durable.run(sql, file.path, file.root, file.session, file.agent, born);
      return this.at(file.path) as Transcript;
    });
  }

  update(id: number, changes: Changes): void {
    const columns = Object.keys(changes).map((column) => `${column} = :${column}`);
    this.#durable.run(`UPDATE transcripts SET ${columns} WHERE id = :id`, { ...changes, id });
  }

  /** Commits frames together with the cursor. False if the cursor is no longer at `size`. */
  append(id: number, size: number, frames: PackedFrame[], changes: Changes): boolean {
    return this.#durable.write(() => {
      if (this.byId(id)?.size !== size) return false;
      for (const frame of frames) {
        const sql = 'INSERT OR REPLACE INTO frames VALUES (:id, :offset, :size, :line, :midLine, :crc, :packed)';
        this.#durable.run(sql, { ...frame, id });
        this.#durable.run('UPDATE transcripts SET size = ? WHERE id = ?', frame.offset + frame.size, id);
      }
      this.update(id, changes);
      return true;
    });
  }

  frames(id: number): FrameInfo[] {
    return this.#durable.all(
      'SELECT offset, size, line, midLine, crc FROM frames WHERE transcript = ? ORDER BY offset',
      id,
    );
  }

  /** The first and the last frame, without reading those between. */
  ends(id: number): FrameInfo[] {
    const end = (order: string): string =>
      `SELECT * FROM (SELECT offset, size, line, midLine, crc FROM frames WHERE transcript = :id ORDER BY offset ${order} LIMIT 1)`;
    return this.#durable.all(`${end('ASC')} UNION ${end('DESC')} ORDER BY offset`, { id });
  }

  /** Empty once the transcript has been forgotten. */
  bytes(id: number, offset: number): Buffer {
    const frame = this.#durable.get<PackedFrame>(
      'SELECT * FROM frames WHERE transcript = ? AND offset = ?',
      id,
      offset,
    );
    if (!frame) return Buffer.alloc(0);
    const bytes = unpack(frame.packed, frame.size);
    if (crc32(bytes) !== frame.crc)
      throw Object.assign(new Error('An archived frame is damaged.'), { code: 'SQLITE_CORRUPT' });
    return bytes;
  }
}
