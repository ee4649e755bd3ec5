import type { StoredEntry } from './entry.ts';
import { sortedJson } from './json.ts';
import { quickHash } from './text.ts';

const lineOf = ({ frame, entry }: StoredEntry): string => frame.line(entry).trim();

/** The same however a tool has spaced, escaped or ordered the record's JSON. */
function contentOf(stored: StoredEntry): string {
  try {
    return sortedJson(JSON.parse(lineOf(stored)));
  } catch {
    return lineOf(stored);
  }
}

const differ = (a: StoredEntry, b: StoredEntry): boolean => lineOf(a) !== lineOf(b) && contentOf(a) !== contentOf(b);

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
      const name = stored.entry.uuid ?? quickHash(contentOf(stored)).toString(36);
      const occurrence = occurrences.get(name) ?? 0;
      occurrences.set(name, occurrence + 1);
      const key = `${name} ${occurrence}`;
      const earlier = versions.getOrInsert(key, []);
      const previous = earlier.pop();
      if (previous && differ(previous, stored)) earlier.push({ ...previous, superseded: true });
      earlier.push(stored);
    }
  }
  return [...versions.values()].flat();
}
