import type { Archive } from './archive.ts';
import { rangeUnder } from './observations.ts';
import type { Tombstone } from './tombstones.ts';

/** Removes what the tombstones name from both databases, their logs and their free pages. */
export function erase(archive: Archive, tombstones: Tombstone[], cause: string): void {
  const { durable, derived } = archive;
  durable.write(() => {
    for (const tombstone of tombstones) {
      const { kind, name } = tombstone;
      archive.tombstones.add(tombstone, cause);
      if (kind === 'session') {
        for (const table of ['transcripts', 'observations', 'documents'])
          durable.run(`DELETE FROM ${table} WHERE session = ?`, name);
      } else if (kind === 'path') {
        durable.run('DELETE FROM observations WHERE path = ? OR (path > ? AND path < ?)', name, ...rangeUnder(name));
      }
    }
    durable.run('DELETE FROM contents WHERE hash NOT IN (SELECT hash FROM observations WHERE hash IS NOT NULL)');
  });
  // By what remains, so that forgetting again finishes a run that was cut short.
  const kept = (sql: string): string => JSON.stringify(durable.all<{ name: unknown }>(sql).map(({ name }) => name));
  const keepOnly = (tables: string[], column: string, names: string): void => {
    for (const table of tables)
      derived.run(`DELETE FROM ${table} WHERE ${column} NOT IN (SELECT value FROM json_each(?))`, names);
  };
  derived.write(() => {
    keepOnly(['frames', 'digests'], 'transcript', kept('SELECT id AS name FROM transcripts'));
    keepOnly(['analysed', 'results'], 'session', kept('SELECT DISTINCT session AS name FROM transcripts'));
    keepOnly(['contentFilters'], 'hash', kept('SELECT hash AS name FROM contents'));
    derived.run('DELETE FROM memos');
  });
  archive.removeDerived();
  durable.scrub();
  derived.scrub();
}
