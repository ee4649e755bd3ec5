import { type Database, isCorruption } from './database.ts';

/** Indexing again cannot bring these back, and without them forgotten sessions and redacted terms would reappear. */
const TABLES = ['tombstones', 'documents'];

interface Choice {
  table: string;
  values: unknown[];
}

/** As much as can still be read of what the user chose and wrote. */
export function readChoices(damaged: Database): Choice[] {
  const choices: Choice[] = [];
  for (const table of TABLES) {
    try {
      for (const values of damaged.sqlite.prepare<[], unknown[]>(`SELECT * FROM ${table}`).raw().iterate())
        choices.push({ table, values });
    } catch (error) {
      if (!isCorruption(error)) throw error;
    }
  }
  return choices;
}

export function restoreChoices(fresh: Database, choices: Choice[]): void {
  fresh.write(() => {
    for (const { table, values } of choices) {
      // A page can be sound and the text in it garbled.
      if (table === 'documents' && !fresh.get('SELECT 1 WHERE json_valid(?)', values.at(-1))) continue;
      fresh.run(`INSERT OR IGNORE INTO ${table} VALUES (${values.map(() => '?')})`, ...values);
    }
  });
}
