import type { Finding } from '#shared/findings/finding.ts';
import type { Database } from './database.ts';

export interface Analysed {
  /** Names the archived bytes that were analysed. */
  stamp: string;
  /** The ids of its warnings. */
  warnings: string[];
}

/** What the analyses found, a session at a time. */
export class ResultStore {
  readonly #derived: Database;

  constructor(derived: Database) {
    this.#derived = derived;
  }

  analysed(): Map<string, Analysed> {
    const rows = this.#derived.all<{ session: string; stamp: string; warnings: string }>('SELECT * FROM analysed');
    return new Map(rows.map(({ session, stamp, warnings }) => [session, { stamp, warnings: JSON.parse(warnings) }]));
  }

  save(session: string, stamp: string, findings: Finding[], others: Record<string, unknown>): void {
    const warnings = findings.filter(({ severity }) => severity === 'warning').map(({ id }) => id);
    this.#derived.write(() => {
      this.#derived.run('INSERT OR REPLACE INTO analysed VALUES (?, ?, ?)', session, stamp, JSON.stringify(warnings));
      this.#derived.run('DELETE FROM results WHERE session = ?', session);
      for (const [name, value] of Object.entries({ ...others, findings })) {
        this.#derived.run('INSERT INTO results VALUES (?, ?, ?)', name, session, JSON.stringify(value));
      }
    });
  }

  invalidate(session: string): void {
    this.#derived.run("UPDATE analysed SET stamp = '' WHERE session = ?", session);
  }

  read<Value>(name: string, sessions: string[]): Map<string, Value> {
    const sql = 'SELECT session, value FROM results WHERE name = ? AND session IN (SELECT value FROM json_each(?))';
    const rows = this.#derived.all<{ session: string; value: string }>(sql, name, JSON.stringify(sessions));
    return new Map(rows.map(({ session, value }) => [session, JSON.parse(value)]));
  }

  /** The stored value if it was computed under the same stamp. */
  memo<Value>(name: string, stamp: string, compute: () => Value): Value {
    const known = this.#derived.get<{ value: string }>(
      'SELECT value FROM memos WHERE name = ? AND stamp = ?',
      name,
      stamp,
    );
    if (known) return JSON.parse(known.value);
    const value = compute();
    this.#derived.run('INSERT OR REPLACE INTO memos VALUES (?, ?, ?)', name, stamp, JSON.stringify(value));
    return value;
  }
}
