import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Transcript, type TranscriptOptions } from './writer/transcript.ts';

/** Paths and contents; null deletes. */
export type Files = Record<string, string | null>;

/** A moment of the demo's fortnight. */
export const moment = (day: number, hour: number): number => Date.UTC(2026, 10, 1 + day, hour);

/** A workspace of the demo, with a git history where git is installed. */
export class Project {
  readonly #root: string;
  readonly #folder: string;

  constructor(root: string, folder: string, files: Files) {
    this.#root = root;
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
    this.#git(['init', '--quiet', '--initial-branch=main'], 0);
    this.commit(`Start the ${basename(folder)}`, moment(0, 9), files);
  }

  read(path: string): string {
    return readFileSync(join(this.#folder, path), 'utf8');
  }

  /** What `grep -n` would print. */
  grep(text: string, paths: readonly string[]): string {
    const hits = (path: string): string[] =>
      this.read(path)
        .split('\n')
        .flatMap((line, at) => (line.includes(text) ? `${path}:${at + 1}:${line}` : []));
    return paths.flatMap(hits).join('\n');
  }

  /** Writes the files, then commits the whole workspace. */
  commit(message: string, time: number, files: Files = {}): void {
    for (const [path, content] of Object.entries(files)) {
      const file = join(this.#folder, path);
      if (content === null) {
        rmSync(file);
        continue;
      }
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      utimesSync(file, new Date(time), new Date(time));
    }
    this.#git(['add', '--all'], time);
    this.#git(['commit', '--quiet', '--message', message], time);
  }

  session(title: string, start: number, options: Partial<TranscriptOptions> = {}): Transcript {
    const place = { root: this.#root, workspace: this.#folder };
    return new Transcript({ ...place, seed: title, title, start, lifetime: '1h', ...options });
  }

  #git(args: string[], time: number): void {
    const date = new Date(time).toISOString();
    // A bare environment keeps the user's hooks and signing keys out; naming the repository keeps an outer one safe.
    const env = {
      PATH: process.env.PATH,
      GIT_DIR: join(this.#folder, '.git'),
      GIT_WORK_TREE: '.',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_DATE: date,
    };
    const identity = ['-c', 'user.name=Afterimage demo', '-c', 'user.email=demo@example.com'];
    spawnSync('git', [...identity, ...args], { cwd: this.#folder, env, stdio: 'ignore' });
  }
}
