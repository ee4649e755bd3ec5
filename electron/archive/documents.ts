import type { Database } from './database.ts';
import { type DocumentRow, parseDocuments, SELECT_DOCUMENTS } from './saved.ts';
import type { Documents } from './types.ts';

/** With `session`, `list` leaves out what is tied to other sessions. */
export function documentsOf<Value>(
  durable: Database,
  kind: string,
  onWrite: () => void,
  session?: string,
): Documents<Value> {
  return {
    get(key) {
      const rows = durable.all<DocumentRow>('SELECT key, value FROM documents WHERE kind = ? AND key = ?', kind, key);
      return parseDocuments<Value>(rows)[0]?.value;
    },
    list: () => parseDocuments(durable.all(SELECT_DOCUMENTS, { kind, session: session ?? null })),
    put(key, value, owner) {
      const sql = `INSERT INTO documents VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET session = excluded.session, value = excluded.value`;
      durable.run(sql, kind, key, owner ?? null, JSON.stringify(value));
      onWrite();
    },
    delete(key) {
      durable.run('DELETE FROM documents WHERE kind = ? AND key = ?', kind, key);
      onWrite();
    },
  };
}
