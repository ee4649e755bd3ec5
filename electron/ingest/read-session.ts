import { hash } from 'node:crypto';
import { closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { replayer } from '#shared/context/replay.ts';
import { sessionOf } from '#shared/context/session.ts';
import type { Session } from '#shared/context/types.ts';
import type { StoredEntry } from '#shared/transcript/entry.ts';
import { entryReader, partsOf } from '#shared/transcript/read-record.ts';
import { SessionLog } from '#shared/transcript/session-log.ts';
import { UserError } from '#shared/user-error.ts';
import { cutFrames, FILE_START, lineAt, visitPieces } from './frames.ts';

/** One transcript straight from the disk, without its subagents or side files. It touches no archive. */
export function readSessionFile(file: string): Session {
  if (!statSync(file).isFile()) throw new UserError(`${file} is not a file.`);
  const entries: StoredEntry[] = [];
  const toEntry = entryReader();
  const descriptor = openSync(file, 'r');
  try {
    for (const cut of cutFrames(descriptor, FILE_START, fstatSync(descriptor).size)) {
      const bytes = Buffer.from(cut.bytes);
      const frame: StoredEntry['frame'] = { line: (entry) => lineAt(bytes, entry) };
      visitPieces(cut, (piece, position) =>
        entries.push({ entry: toEntry(piece, partsOf(piece), position), file, frame }),
      );
    }
  } finally {
    closeSync(descriptor);
  }
  const log = new SessionLog(basename(file, '.jsonl'));
  log.add(entries, null);
  return sessionOf(
    log,
    replayer(log, { ancestor: () => undefined, sha256: (text) => hash('sha256', text) }),
    () => null,
  );
}
