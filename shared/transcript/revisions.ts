import type { StoredEntry } from './entry.ts';

const lineOf = ({ frame, entry }: StoredEntry): string => frame.line(entry).trim();

/**
 * One log out of a file's revisions, oldest first. A record that a rewrite removed keeps its place;
 * one that it changed is kept beside the new version.
 */
export function mergeRevisions(revisions: StoredEntry[][]): StoredEntry[] {
  if (revisions.length === 1) return revisions[0] ?? [];
  const versions = new Map<string, StoredEntry[]>();
  for (const entries of revisions) {
    const occurrences = new Map<string, number>();
    for (const stored of entries) {
      const name = stored.entry.uuid ?? stored.entry.hash ?? '';
      const occurrence = occurrences.get(name) ?? 0;
      occurrences.set(name, occurrence + 1);
      const key = `${name} ${occurrence}`;
      const earlier = versions.get(key) ?? [];
      const previous = earlier.pop();
      if (previous && lineOf(previous) !== lineOf(stored)) earlier.push({ ...previous, superseded: true });
      versions.set(key, [...earlier, stored]);
    }
  }
  return [...versions.values()].flat();
}
