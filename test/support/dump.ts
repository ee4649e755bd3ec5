import type { Service } from '#electron/service/types.ts';

/** Everything that the archive holds and derives, without row numbers or times of indexing. */
export function dump({ context: { archive, sessions } }: Service) {
  const transcripts = archive.transcripts.all().sort((a, b) => (a.path < b.path ? -1 : 1));
  return {
    totals: sessions.totals(),
    sessions: sessions.list().map(({ warnings: _, ...summary }) => summary),
    transcripts: transcripts.map(({ id, path, state, size }) => ({
      path,
      state,
      size,
      frames: archive.transcripts
        .frames(id)
        .map((frame) => ({ ...frame, read: archive.transcripts.bytes(id, frame.offset).length })),
      derived: archive.derived
        .all<object>(
          'SELECT offset, unreadable, identities, paths, filter, entries FROM frames WHERE transcript = ? ORDER BY offset',
          id,
        )
        .map((row) =>
          Object.values(row)
            .map((value) => (Buffer.isBuffer(value) ? value.toString('base64') : value))
            .join(),
        ),
    })),
  };
}
