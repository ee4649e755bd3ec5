import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { createPrivate, errorCode } from './database.ts';

const RETRY_MS = 25;

/** Runs `work` while no other process indexes. The lease is a file lock, which the system frees on a crash. */
export async function underLease<Value>(
  folder: string,
  signal: AbortSignal,
  work: () => Promise<Value>,
): Promise<Value> {
  const path = join(folder, 'indexer.lock');
  createPrivate(path);
  const lock = new Sqlite(path, { timeout: 0 });
  try {
    while (!tryLock(lock)) await setTimeout(RETRY_MS, undefined, { signal });
    return await work();
  } finally {
    lock.close();
  }
}

function tryLock(lock: Sqlite.Database): boolean {
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return true;
  } catch (error) {
    if (errorCode(error) === 'SQLITE_BUSY') return false;
    throw error;
  }
}
