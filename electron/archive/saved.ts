import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { dataFolder, durablePath } from './location.ts';

/** Saved documents of one kind, without writing or waiting: those of `session` and of no session, or else all. */
export function readSavedDocuments<Value>(
  data: string | undefined,
  kind: string,
  session?: string,
): { key: string; value: Value }[] {
  const path = durablePath(dataFolder(data));
  if (!existsSync(path)) return [];
  const sqlite = new Sqlite(path, { readonly: true, timeout: 0 });
  try {
    return parseDocuments(sqlite.prepare(SELECT_DOCUMENTS).all({ kind, session: session ?? null }) as DocumentRow[]);
  } finally {
    sqlite.close();
  }
}

export interface DocumentRow {
  key: string;
  value: string;
}

export const SELECT_DOCUMENTS = `SELECT key, value FROM documents
  WHERE kind = :kind AND (:session IS NULL OR session IS NULL OR session = :session) ORDER BY rowid`;

export const parseDocuments = <Value>(rows: DocumentRow[]): { key: string; value: Value }[] =>
  rows.map(({ key, value }) => ({ key, value: JSON.parse(value) }));
