import type { MemoryFacts, TouchFacts } from './facts.ts';
import { leadsTo } from './memory-index.ts';
import { INDEX_NAME, type NoteUse } from './types.ts';

export type Exposure = Pick<NoteUse, 'how' | 'evidence'> & { touch: TouchFacts | null };

/** A note, as the logs would name it. */
interface NoteIdentity {
  name: string;
  /** What a recorded path is called in the note's folder. */
  nameOf(recorded: string): string | null;
  /** Whether the index would have listed it in a session begun at this time. */
  listedAt(time: number): boolean;
}

/** Auto memory came with 2.1.59. Before that there is no record to tell by, since nothing was loaded. */
function hasAutoMemory(version: string | null): boolean {
  const [major = 0, minor = 0, patch = 0] = (version ?? '').split('.').map((part) => Number.parseInt(part, 10));
  return (major - 2 || minor - 1 || patch - 59) >= 0;
}

/** How a note reached a session: its index line first, then its body. */
export function exposures(
  note: NoteIdentity,
  facts: MemoryFacts,
  session: { started: number | null; version: string | null },
): Exposure[] {
  const isIndex = note.name === INDEX_NAME;
  const line = facts.touches.find(
    ({ path, links, action }) =>
      note.nameOf(path) === INDEX_NAME &&
      (isIndex ? action === 'load' : links?.some((link) => leadsTo(link, note.name))),
  );
  const body = facts.touches.find(({ path, action }) => action === 'read' && note.nameOf(path) === note.name);
  const unrecorded =
    !line && !facts.recordsInput && hasAutoMemory(session.version) && note.listedAt(session.started ?? 0);
  return [
    ...(line ? [{ how: 'index-line', evidence: 'recorded', touch: line } as const] : []),
    ...(unrecorded ? [{ how: 'index-line', evidence: 'unverified', touch: null } as const] : []),
    ...(body ? [{ how: 'read', evidence: 'recorded', touch: body } as const] : []),
  ];
}
