import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { UserError } from '#shared/user-error.ts';

const BUSY_MS = 30_000;

export const pack = (bytes: Uint8Array | string): Buffer =>
  zstdCompressSync(bytes, { chunkSize: 128 * 1024, params: { [constants.ZSTD_c_compressionLevel]: 1 } });

export const unpack = (packed: Uint8Array, size: number = 128 * 1024): Buffer =>
  zstdDecompressSync(packed, { chunkSize: size + 64 });

export const errorCode = (error: unknown): string => String((error as NodeJS.ErrnoException | null)?.code);

export const isCorruption = (error: unknown): boolean =>
  /^(?:SQLITE_(?:CORRUPT|NOTADB)|ZSTD_error)/.test(errorCode(error));

/** SQLite gives its journal files the mode of the database, so the owner alone can read those too. */
export function createPrivate(path: string): void {
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
}

export const filesOf = (path: string): string[] => [path, `${path}-wal`, `${path}-shm`].filter(existsSync);

export const isSetAside = (name: string): boolean => /\.damaged-\d+$/.test(name);

/** Returns the new name. */
export function setAside(path: string): string {
  const aside = `${path}.damaged-${Date.now()}`;
  for (const file of filesOf(path))
    renameSync(
      file,
      file.replace(path, () => aside),
    );
  return aside;
}

/** One SQLite file, shared with other processes. */
export class Database {
  readonly path: string;
  readonly sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(path: string, migrations: readonly string[]) {
    this.path = path;
    createPrivate(path);
    this.sqlite = new Sqlite(path, { timeout: BUSY_MS });
    try {
      this.#prepareFile(migrations);
    } catch (error) {
      this.sqlite.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...params: unknown[]): Row[] {
    return this.#statement(sql).all(...params) as Row[];
  }

  get<Row>(sql: string, ...params: unknown[]): Row | undefined {
    return this.#statement(sql).get(...params) as Row | undefined;
  }

  run(sql: string, ...params: unknown[]): Sqlite.RunResult {
    return this.#statement(sql).run(...params);
  }

  write<Value>(work: () => Value): Value {
    return this.sqlite.transaction(work).immediate();
  }

  /** Changes whenever any connection commits. */
  version(): string {
    const sql = 'SELECT total_changes() || :separator || data_version AS version FROM pragma_data_version';
    return this.get<{ version: string }>(sql, { separator: '.' })?.version ?? '';
  }

  /** Leaves nothing of deleted rows in free pages or the write-ahead log. */
  scrub(): void {
    this.sqlite.exec('VACUUM');
    const [{ busy }] = this.sqlite.pragma('wal_checkpoint(TRUNCATE)') as [{ busy: number }];
    if (busy) throw new UserError('Another Afterimage process is reading the archive. Close it and forget again.');
  }

  #statement(sql: string): Sqlite.Statement {
    return this.#statements.getOrInsertComputed(sql, () => this.sqlite.prepare(sql));
  }

  #prepareFile(migrations: readonly string[]): void {
    const format = (): number => this.sqlite.pragma('user_version', { simple: true }) as number;
    if (format() > migrations.length) {
      throw new UserError(
        `${this.path} was written by a newer Afterimage. Upgrade, or choose another folder with --data.`,
      );
    }
    if (format() < migrations.length) {
      // In the old journal mode, so that two first runs wait for each other.
      this.sqlite.pragma('page_size = 16384');
      this.sqlite.pragma('synchronous = NORMAL');
      this.write(() => {
        for (const migration of migrations.slice(format())) this.sqlite.exec(migration);
        this.sqlite.pragma(`user_version = ${migrations.length}`);
      });
    }
    this.#shareWithOthers();
    this.sqlite.exec('PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -4096');
    this.sqlite.exec('PRAGMA wal_autocheckpoint = 2000; PRAGMA journal_size_limit = 33554432');
  }

  /** SQLite does not wait for other connections while it changes the journal mode. */
  #shareWithOthers(): void {
    for (const deadline = Date.now() + BUSY_MS; ;) {
      try {
        this.sqlite.pragma('journal_mode = WAL');
        return;
      } catch (error) {
        if (errorCode(error) !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
      }
    }
  }
}
