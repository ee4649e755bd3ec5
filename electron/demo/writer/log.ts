import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { JsonObject } from '#shared/transcript/json.ts';
import { sha256Hex } from '#shared/transcript/message-hash.ts';

/** A: messages only. B: attachments too. C: their rendered text, the system prompt and tools. D: the request log. */
export type Generation = 'A' | 'B' | 'C' | 'D';

const VERSIONS: Record<Generation, string> = { A: '2.1.96', B: '2.1.260', C: '2.1.280', D: '2.1.358' };

export const uuidFrom = (seed: string): string =>
  sha256Hex(seed).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-a$4-$5');

/** What the files of one session have in common. */
export interface Setting {
  session: string;
  cwd: string;
  branch: string;
  generation: Generation;
  /** The clock, in milliseconds since the epoch. */
  now: number;
}

/** One `.jsonl` file. Every record is on disk as soon as it is added. */
export class Log {
  readonly file: string;
  readonly setting: Setting;
  readonly agent: string | null;
  /** The parent of the next record. */
  leaf: string | null = null;
  #serial = 0;

  constructor(file: string, setting: Setting, agent: string | null) {
    this.file = file;
    this.setting = setting;
    this.agent = agent;
    mkdirSync(dirname(file), { recursive: true });
  }

  get timestamp(): string {
    return new Date(this.setting.now).toISOString();
  }

  uuid(): string {
    return uuidFrom(`${this.setting.session}/${this.agent}/${this.#serial++}`);
  }

  id(prefix: string, length: number = 22): string {
    return prefix + this.uuid().replaceAll('-', '').slice(0, length);
  }

  line(text: string): void {
    appendFileSync(this.file, `${text}\n`);
  }

  /** A record outside the parent chain. */
  note(record: JsonObject): void {
    this.line(JSON.stringify({ ...record, sessionId: this.setting.session, agentId: this.agent ?? undefined }));
  }

  /** A conversation record. Returns its uuid. */
  chain({ uuid = this.uuid(), ...record }: JsonObject & { uuid?: string }): string {
    const { cwd, branch, generation } = this.setting;
    this.setting.now += 20;
    this.note({
      parentUuid: this.leaf,
      isSidechain: this.agent !== null,
      uuid,
      timestamp: this.timestamp,
      userType: 'external',
      entrypoint: 'cli',
      cwd,
      version: VERSIONS[generation],
      gitBranch: branch,
      ...record,
    });
    this.leaf = uuid;
    return uuid;
  }
}
