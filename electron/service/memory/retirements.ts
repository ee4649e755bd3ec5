import type { Retirement } from '#shared/memory/types.ts';
import { pathBelow } from '#shared/transcript/paths.ts';
import type { Repository } from './repository.ts';

export const RETIREMENTS = 'memory-retirement';

export interface SavedRetirement extends Retirement {
  /** Each file's bytes in base64; null where it was deleted. */
  files: { path: string; file: string; before: string; after: string | null }[];
  undone: number | null;
}

/** Oldest first, those undone too. */
export const savedRetirements = (repository: Repository): SavedRetirement[] =>
  repository.context
    .documents<SavedRetirement>(RETIREMENTS)
    .list()
    .map(({ value }) => value)
    .filter(({ note }) => repository.folders().some(({ path }) => pathBelow(path, note) !== null));

export const withoutFiles = ({ files: _files, undone: _undone, ...retirement }: SavedRetirement): Retirement =>
  retirement;

/** Those in force, newest first. */
export const retirementsOf = (repository: Repository): Retirement[] =>
  savedRetirements(repository)
    .filter(({ undone }) => undone === null)
    .map(withoutFiles)
    .sort((a, b) => b.time - a.time);
