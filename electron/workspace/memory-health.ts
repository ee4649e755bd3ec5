import { basename, join } from 'pathe';
import { folderProblems, staleNotes } from '#shared/memory/health.ts';
import { reviewProblems, type SavedReview } from '#shared/memory/review.ts';
import type { Problem } from '#shared/memory/types.ts';
import type { DiskTree } from './disk-tree.ts';
import { standingFiles } from './instruction-files.ts';
import type { DiskNote, NoteFolder } from './memory-folders.ts';

interface HealthOptions {
  root: string | null;
  /** By the note's path. */
  reviews: readonly { key: string; value: SavedReview }[];
  /** In a folder that several repositories share: whether a note was written for another. */
  isForeign(note: DiskNote): boolean;
}

const unreadable = (folder: NoteFolder): Problem[] =>
  folder.unreadable().map((name) => ({
    id: `unreadable:${join(folder.path, name)}`,
    kind: 'unreadable',
    severity: 'warning',
    note: null,
    title: `${name} in ${basename(folder.path)}/ cannot be read as UTF-8 text, so it was not checked.`,
    advice: 'Save it as UTF-8, inside the memory folder.',
    says: [],
    against: [{ path: join(folder.path, name), line: null, text: 'cannot be read' }],
  }));

/** Everything that is wrong with one memory folder, as judged by one checkout. */
export function memoryProblems(folder: NoteFolder, checkout: DiskTree, options: HealthOptions): Problem[] {
  const notes = folder.notes();
  const shape = [
    ...unreadable(folder),
    ...folderProblems(notes, (path) => folder.tree.has(path) || checkout.has(path)),
  ];
  if (notes.length === 0 || !checkout.has('.')) return shape;
  const instructions = standingFiles(checkout.workspace, options.root, checkout.path).filter(
    // A CLAUDE.md may import the notes themselves.
    ({ path }) => folder.nameOf(path) === null,
  );
  const foreign = new Set(
    notes.filter((note) => folder.kind === 'setting' && options.isForeign(note)).map(({ path }) => path),
  );
  const reviewed = notes.flatMap((note) => {
    const review = options.reviews.find(({ key }) => key === note.path)?.value;
    return review ? reviewProblems(note, review, checkout, Date.now()) : [];
  });
  const stale = staleNotes(notes, checkout, instructions).filter(({ note }) => !foreign.has(note ?? ''));
  return [...stale, ...reviewed, ...shape];
}
