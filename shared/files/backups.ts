import type { Session } from '#shared/context/types.ts';
import { type Backup, backupsIn, holdsBackups } from '#shared/transcript/file-notices.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { savedText } from './file-text.ts';
import { fileKey, type Sighting } from './steps.ts';

/** The file-history backups that a log names. It grows with the log, so a live session is not read again. */
class Ledger {
  readonly byFile = new Map<string, (Backup & { event: HistoryEvent })[]>();
  readonly #latest = new Map<string, string>();
  readonly #read = new WeakSet<HistoryEvent>();
  #session: Session | null = null;

  catchUp(session: Session): void {
    if (session === this.#session) return;
    this.#session = session;
    const isNew = (path: string, stamp: string): boolean =>
      this.#latest.get(path) !== stamp && Boolean(this.#latest.set(path, stamp));
    for (const event of session.history.events) {
      if (!holdsBackups(event) || this.#read.has(event)) continue;
      this.#read.add(event);
      for (const backup of backupsIn(session.history, event, isNew)) {
        const key = fileKey(backup.path, session.cwd);
        const backups = this.byFile.getOrInsert(key, []);
        if (!backups.some(({ time }) => time === backup.time)) backups.push({ ...backup, event });
      }
    }
  }
}

const ledgers = new WeakMap<History, Ledger>();

/** Those whose text is in the archive, and those that say that there was no such file. */
export function backupsOf(session: Session, key: string): Sighting[] {
  const ledger = ledgers.getOrInsertComputed(session.history, () => new Ledger());
  ledger.catchUp(session);
  return (ledger.byFile.get(key) ?? []).flatMap(({ file, time, event }): Sighting | [] => {
    const text = file === null ? null : session.sideFile(file);
    if (file !== null && text === null) return [];
    const content = text === null ? 'absent' : savedText(key, text);
    return { type: 'sighting', id: `backup:${time}`, origin: 'backup', time, event, content };
  });
}
