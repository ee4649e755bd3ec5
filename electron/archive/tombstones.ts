import { pathBelow } from '#shared/transcript/paths.ts';
import type { Database } from './database.ts';

/** A session by its id, a project by its recorded folder, or side files by their path. */
export interface Tombstone {
  kind: 'session' | 'project' | 'path';
  name: string;
}

/** What the user has had forgotten, and must not be indexed again. */
export class Tombstones {
  readonly #durable: Database;

  constructor(durable: Database) {
    this.#durable = durable;
  }

  /** `cause` is the session or project that the user named. */
  add({ kind, name }: Tombstone, cause: string): void {
    this.#durable.run('INSERT OR REPLACE INTO tombstones VALUES (?, ?, ?)', kind, name, cause);
  }

  causes(): string[] {
    return this.#durable.all<{ cause: string }>('SELECT DISTINCT cause FROM tombstones').map(({ cause }) => cause);
  }

  lift(cause: string): void {
    this.#durable.run('DELETE FROM tombstones WHERE cause = ?', cause);
  }

  hasSession(session: string): boolean {
    return this.#durable.get("SELECT 1 FROM tombstones WHERE kind = 'session' AND name = ?", session) !== undefined;
  }

  hasProjects(): boolean {
    return this.#durable.get("SELECT 1 FROM tombstones WHERE kind = 'project'") !== undefined;
  }

  /** The cause of the tombstone that covers a path, if one does. */
  covering(kind: 'project' | 'path', path: string): string | undefined {
    const tombstones = this.#durable.all<{ name: string; cause: string }>(
      'SELECT name, cause FROM tombstones WHERE kind = ?',
      kind,
    );
    // A project inside a forgotten one, such as any under a home folder, is another project.
    return tombstones.find(({ name }) =>
      kind === 'project' ? pathBelow(name, path) === '' : pathBelow(name, path) !== null,
    )?.cause;
  }
}
