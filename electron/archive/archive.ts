import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '#shared/user-error.ts';
import { codeStamp } from './code-stamp.ts';
import { Database, errorCode, filesOf, isCorruption, setAside } from './database.ts';
import { durablePath } from './location.ts';
import { ObservationStore } from './observations.ts';
import { ResultStore } from './results.ts';
import { readChoices, restoreChoices } from './salvage.ts';
import { DERIVED_SCHEMA, DURABLE_MIGRATIONS } from './schema.ts';
import { SkeletonStore } from './skeletons.ts';
import { Tombstones } from './tombstones.ts';
import { TranscriptStore } from './transcripts.ts';

/** Left by a process that met damage mid-way, so that the next to open the archive checks all of it. */
const SUSPECT = 'suspect';

/** Two SQLite files: what cannot be made again, and what is derived from it by this version's code. */
export class Archive {
  readonly folder: string;
  readonly stamp: string;
  readonly durable: Database;
  readonly derived: Database;
  readonly transcripts: TranscriptStore;
  readonly observations: ObservationStore;
  readonly tombstones: Tombstones;
  readonly skeletons: SkeletonStore;
  readonly results: ResultStore;
  /** What happened on opening that the user should know of. */
  readonly notices: string[] = [];

  constructor(folder: string, stamp: string = codeStamp()) {
    this.folder = folder;
    this.stamp = stamp;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const suspect = existsSync(join(folder, SUSPECT));
      this.durable = this.#openDurable(suspect);
      this.derived = this.#openDerived(suspect);
      rmSync(join(folder, SUSPECT), { force: true });
    } catch (error) {
      throw this.explain(error);
    }
    this.transcripts = new TranscriptStore(this.durable);
    this.tombstones = new Tombstones(this.durable);
    this.observations = new ObservationStore(this.durable, this.tombstones);
    this.skeletons = new SkeletonStore(this.derived);
    this.results = new ResultStore(this.derived);
  }

  /** Changes whenever any process writes. */
  version(): string {
    return `${this.durable.version()} ${this.derived.version()}`;
  }

  bytes(): { durableBytes: number; derivedBytes: number } {
    const sizeOf = ({ path }: Database): number =>
      filesOf(path).reduce((total, file) => total + statSync(file).size, 0);
    return { durableBytes: sizeOf(this.durable), derivedBytes: sizeOf(this.derived) };
  }

  /** A failure of the archive in plain words; any other error as it is. */
  explain(error: unknown): unknown {
    const code = errorCode(error);
    if (/^(?:SQLITE_FULL|ENOSPC|EDQUOT|SQLITE_IOERR_(?:WRITE|SHMSIZE))/.test(code)) {
      return new UserError(
        `The disk that holds ${this.folder} is full or cannot be written. Nothing is lost: free some space, and indexing carries on.`,
      );
    }
    if (
      /^SQLITE_(?:CANTOPEN|READONLY)/.test(code) ||
      (error as NodeJS.ErrnoException | null)?.path?.startsWith(this.folder)
    ) {
      return new UserError(
        `Cannot keep the archive in ${this.folder} (${code}). Choose a folder you can write with --data.`,
      );
    }
    if (!isCorruption(error)) return error;
    writeFileSync(join(this.folder, SUSPECT), '', { mode: 0o600 });
    return new UserError(
      `The archive in ${this.folder} is damaged. Start Afterimage again: it will set the damaged file aside and index anew.`,
    );
  }

  /** Derived data of other versions, and with `ownToo` of this one. */
  removeDerived(ownToo: boolean = false): void {
    for (const name of readdirSync(this.folder)) {
      if (!/^derived-\w+\.db/.test(name) || (!ownToo && name.startsWith(this.#derivedName()))) continue;
      try {
        rmSync(join(this.folder, name), { force: true });
      } catch {
        // Windows keeps a file that an older version still has open; a later start removes it.
      }
    }
  }

  close(): void {
    this.derived.sqlite.close();
    this.durable.sqlite.close();
  }

  #derivedName(): string {
    return `derived-${this.stamp}.db`;
  }

  #openDurable(suspect: boolean): Database {
    const path = durablePath(this.folder);
    // Derived rows refer to durable ones by number.
    if (!existsSync(path)) this.removeDerived(true);
    let database: Database | undefined;
    try {
      database = new Database(path, DURABLE_MIGRATIONS);
      if (!suspect || isIntact(database)) return database;
    } catch (error) {
      if (!isCorruption(error)) throw error;
    }
    const choices = database ? readChoices(database) : [];
    database?.sqlite.close();
    this.notices.push(`The archive was damaged and has been set aside as ${setAside(path)}. A new one was started.`);
    const fresh = this.#openDurable(false);
    restoreChoices(fresh, choices);
    return fresh;
  }

  #openDerived(suspect: boolean): Database {
    this.removeDerived(suspect);
    try {
      return new Database(join(this.folder, this.#derivedName()), [DERIVED_SCHEMA]);
    } catch (error) {
      if (suspect || !isCorruption(error)) throw error;
      return this.#openDerived(true);
    }
  }
}

/** Reading a damaged frame throws. */
function isIntact(durable: Database): boolean {
  if (durable.sqlite.pragma('quick_check', { simple: true }) !== 'ok') return false;
  const transcripts = new TranscriptStore(durable);
  for (const { id } of transcripts.all())
    for (const { offset } of transcripts.frames(id)) transcripts.bytes(id, offset);
  return true;
}
