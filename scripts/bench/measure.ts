import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const RUNS = 5;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

export const seconds = (ms: number): string => (ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(2)} s`);

export function show(what: string, figure: string): void {
  console.log(`| ${what} | ${figure} |`);
}

export function heading(title: string): void {
  console.log(`\n| ${title} | Measured |\n|---|---|`);
}

export interface Run {
  ms: number;
  stdout: string;
  stderr: string;
}

/** Status 1 is a check that failed or a search that found nothing, which is still a run. */
export function timed(program: string, args: string[], input?: string): Run {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    input,
    maxBuffer: 2 ** 29 - 32,
  });
  if (status !== 0 && status !== 1) throw new Error(`${program} ${args.join(' ')}: ${error?.message ?? stderr}`);
  return { ms: performance.now() - start, stdout, stderr };
}

export const medianTime = (run: () => Run, runs: number = RUNS): number =>
  median(Array.from({ length: runs }, () => run().ms));

export function filesUnder(folder: string): { path: string; size: number }[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => ({
    path: join(parentPath, name),
    size: statSync(join(parentPath, name)).size,
  }));
}

export const transcriptsUnder = (folder: string): ReturnType<typeof filesUnder> =>
  filesUnder(folder).filter(({ path }) => path.endsWith('.jsonl'));

export const sizeOf = (files: { size: number }[]): number => files.reduce((total, { size }) => total + size, 0);
