import { onTestFinished } from 'vitest';
import { Folders } from './folders.ts';

/** Temporary folders, with these files in the workspace, that are removed when the test ends. */
export function fixture(files: Record<string, string> = {}) {
  const folders = new Folders(files);
  onTestFinished(() => folders.remove());
  return folders;
}
