import { readFileSync } from 'node:fs';
import { medianTime, timed } from './measure.ts';

/** One thread that splits on 0x0A and calls `JSON.parse`. */
export function parseFloor(files: { path: string }[]): number {
  const start = performance.now();
  for (const { path } of files) {
    const bytes = readFileSync(path);
    for (let at = 0; at < bytes.length;) {
      const newline = bytes.indexOf(0x0a, at);
      const end = newline < 0 ? bytes.length : newline;
      try {
        JSON.parse(bytes.toString('utf8', at, end));
      } catch {
        // A damaged line has cost its time all the same.
      }
      at = end + 1;
    }
  }
  return performance.now() - start;
}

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
