import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readTextFile } from './read-file.ts';

export interface Repository {
  /** The top of the checkout that holds the folder. */
  checkout: string;
  /** The main checkout, which differs in a worktree. */
  main: string;
}

/** Read from `.git` itself: this runs for every project at start-up, where starting git would be too slow. */
export function findRepository(folder: string): Repository | null {
  for (let checkout = folder; ; checkout = dirname(checkout)) {
    const marker = join(checkout, '.git');
    if (existsSync(marker)) {
      const pointer = readTextFile(marker);
      const main = pointer.state === 'text' && /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(pointer.text)?.[1];
      return { checkout, main: main ? resolve(checkout, main) : checkout };
    }
    if (dirname(checkout) === checkout) return null;
  }
}
