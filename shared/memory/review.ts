import { join } from 'pathe';
import { formatDate } from '#shared/format.ts';
import { asObject } from '#shared/transcript/json.ts';
import { digest } from './digest.ts';
import type { Note } from './note.ts';
import { parseJsonObject } from './toolchain.ts';
import type { Tree } from './tree.ts';
import type { Citation, Problem, Review } from './types.ts';

export const REVIEWS = 'memory-review';

export interface SavedReview extends Review {
  reviewed: number;
  /** The checkout whose files the basis names. */
  checkout: string;
  /** The state of each entry of `basis` at that time. */
  states: (string | null)[];
}

/** A fingerprint of a file, a folder's listing or `FILE#key.key` in JSON; null where there is none. */
export function basisState(tree: Tree, entry: string): string | null {
  const [file = '', key] = entry.split('#');
  if (!tree.has(file)) return null;
  const text = tree.read(file);
  if (key === undefined) return digest(text ?? tree.list(file).join('\n'));
  const value = key.split('.').reduce<unknown>((outer, name) => asObject(outer)[name], parseJsonObject(text));
  return value === undefined ? null : digest(JSON.stringify(value));
}

export function reviewProblems(note: Note, review: SavedReview, tree: Tree, now: number): Problem[] {
  // Another worktree has its own files, so it can differ without anything having changed.
  const basis = review.checkout === tree.path ? review.basis : [];
  const changed = basis.flatMap((entry, at): Citation[] => {
    const [then, state] = [review.states[at], basisState(tree, entry)];
    const text = state === null ? 'is gone' : then === null ? 'has appeared' : 'has changed';
    return state === then ? [] : [{ path: join(tree.path, entry), line: null, text }];
  });
  const expired = review.expires !== null && now > new Date(`${review.expires}T23:59:59`).getTime();
  if (changed.length === 0 && !expired) return [];
  const why =
    changed.length > 0
      ? `its basis has changed since ${formatDate(review.reviewed)}`
      : `it expired on ${review.expires}`;
  const owner = review.owner ? `Ask ${review.owner} whether it still holds` : 'Check whether it still holds';
  const condition = review.invalidation ? ` It is wrong if: ${review.invalidation}` : '';
  return [
    {
      id: `needs-review:${note.path}`,
      kind: 'needs-review',
      severity: 'warning',
      note: note.path,
      title: `${note.name} needs review: ${why}.`,
      advice: `${owner}, then mark it reviewed or retire it.${condition}`,
      says: [],
      against: changed,
    },
  ];
}
