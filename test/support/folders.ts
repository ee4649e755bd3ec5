import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Transcript, type TranscriptOptions } from '#electron/demo/writer/transcript.ts';
import type { Service, ServiceOptions } from '#electron/service/types.ts';

const CLI = join(import.meta.dirname, '..', '..', 'electron', 'cli', 'cli.ts');
const FIRST_START = Date.UTC(2026, 10, 2, 9);
const DAY = 86_400_000;

/** A temporary Claude folder, workspace and data folder. It knows no test runner: call `remove` when done. */
export class Folders {
  readonly base = realpathSync(mkdtempSync(join(tmpdir(), 'afterimage-')));
  readonly root = join(this.base, 'claude');
  readonly workspace = join(this.base, 'shop');
  readonly data = join(this.base, 'data');
  #sessions = 0;
  #services: Service[] = [];

  constructor(files: Record<string, string> = {}) {
    for (const folder of [join(this.root, 'projects'), this.workspace]) mkdirSync(folder, { recursive: true });
    this.write(files);
  }

  /** The absolute path of a workspace file. */
  path(relative: string) {
    return resolve(this.workspace, relative);
  }

  write(files: Record<string, string>) {
    for (const [relative, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(relative)), { recursive: true });
      writeFileSync(this.path(relative), content);
    }
  }

  /** A new session, a day after the one before. */
  session(options: Partial<TranscriptOptions> = {}) {
    const number = this.#sessions++;
    const { root, workspace } = this;
    return new Transcript({
      root,
      workspace,
      seed: `session ${number}`,
      start: FIRST_START + number * DAY,
      ...options,
    });
  }

  /** The real service, with everything written so far indexed and analysed. */
  async open(options: Partial<ServiceOptions> = {}) {
    const { openService } = await import('#electron/service/service.ts');
    const service: Service = openService({ roots: [this.root], data: this.data, maps: [], ...options });
    this.#services.push(service);
    await service.context.sessions.refresh();
    await service.context.sessions.analyse();
    return service;
  }

  /** Runs the real command line on these folders. */
  cli(...args: string[]) {
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [CLI, '--root', this.root, '--data', this.data, ...args],
      { encoding: 'utf8', maxBuffer: 2 ** 28 },
    );
    return { status, stdout, stderr };
  }

  /** What a command prints with `--json`. It must not end in an error. */
  json(...args: string[]) {
    const { status, stdout, stderr } = this.cli('--json', ...args);
    if (status !== 0 && status !== 1) throw new Error(stderr);
    return JSON.parse(stdout);
  }

  async remove() {
    for (const service of this.#services.splice(0)) await service.close();
    rmSync(this.base, { recursive: true, force: true });
  }
}
