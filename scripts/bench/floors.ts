import { join } from 'node:path';
import { medianTime, timed } from './measure.ts';

/** In a process of its own, since a command's peak memory starts from that of its parent. */
export const parseFloor = (folder: string): number =>
  Number(timed(process.execPath, [join(import.meta.dirname, 'parse-floor.ts'), folder]).stdout);

/** Null where ripgrep is not installed. */
export function ripgrepFloor(folder: string, term: string): number | null {
  try {
    return medianTime(() =>
      timed('rg', ['--no-config', '-uuu', '--ignore-case', '--fixed-strings', '--count', '--', term, folder]),
    );
  } catch {
    return null;
  }
}
