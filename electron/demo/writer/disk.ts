import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { sha256Hex } from '#shared/transcript/message-hash.ts';
import { pathBelow } from '#shared/transcript/paths.ts';
import type { InstructionFile } from './attachments.ts';
import type { Log, Setting } from './log.ts';

const MEMORY_INDEX_LINES = 200;

interface Backup {
  backupFileName: string | null;
  version: number;
  backupTime: string;
}

const projectFolder = (root: string, cwd: string): string => join(root, 'projects', cwd.replace(/[^A-Za-z0-9]/g, '-'));

/** The real files behind a session. A path is relative to the workspace, or absolute. */
export class Disk {
  readonly root: string;
  readonly #workspace: string;
  readonly #setting: Setting;
  readonly #backups = new Map<string, { backup: Backup; content: string | null }>();

  constructor(root: string, workspace: string, setting: Setting) {
    this.root = root;
    this.#workspace = workspace;
    this.#setting = setting;
  }

  get project(): string {
    return projectFolder(this.root, this.#setting.cwd);
  }

  /** The path as the transcript spells it. */
  recorded(path: string): string {
    const below = pathBelow(this.#workspace, resolve(this.#workspace, path));
    if (below === null) return path;
    const separator = this.#setting.cwd.includes('\\') ? '\\' : '/';
    return [this.#setting.cwd, ...below.split('/')].join(separator);
  }

  read(path: string): string | null {
    const file = resolve(this.#workspace, path);
    return existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : null;
  }

  /** Null deletes the file. Its modification time is the session's clock. */
  write(path: string, content: string | null): void {
    const file = resolve(this.#workspace, path);
    if (content === null) {
      rmSync(file);
      return;
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    utimesSync(file, new Date(this.#setting.now), new Date(this.#setting.now));
  }

  /** What Claude Code loads at the start and after a compaction. */
  startupInstructions(): InstructionFile[] {
    const places: [string, InstructionFile['type']][] = [
      [join(this.root, 'CLAUDE.md'), 'User'],
      ['CLAUDE.md', 'Project'],
      ['CLAUDE.local.md', 'Local'],
      [join(this.project, 'memory', 'MEMORY.md'), 'AutoMem'],
    ];
    return places.flatMap(([path, type]) => {
      const lines = this.read(path)?.trim().split('\n');
      if (!lines) return [];
      const cut = type === 'AutoMem' && lines.length > MEMORY_INDEX_LINES;
      const warning = `> WARNING: MEMORY.md is ${lines.length} lines (limit: ${MEMORY_INDEX_LINES}). Only part of it was loaded.`;
      const content = (cut ? [...lines.slice(0, MEMORY_INDEX_LINES), '', warning] : lines).join('\n');
      return { path: this.recorded(path), type, content };
    });
  }

  /** Records the file's state before the model first changes it. */
  track(log: Log, path: string): void {
    if (this.#backups.has(path)) return;
    const backup = this.#backUp(path);
    const messageId = log.leaf;
    if (this.#setting.generation === 'A') this.#noteSnapshot(log, messageId, true);
    else log.note({ type: 'file-history-delta', messageId, trackingPath: path, backup, timestamp: log.timestamp });
  }

  /** At a prompt: backs up every tracked file that has changed. */
  snapshot(log: Log, messageId: string): void {
    for (const [path, { content }] of this.#backups) if (content !== this.read(path)) this.#backUp(path);
    this.#noteSnapshot(log, messageId, false);
  }

  #backUp(path: string): Backup {
    const content = this.read(path);
    const version = (this.#backups.get(path)?.backup.version ?? 0) + 1;
    const name = `${sha256Hex(this.recorded(path)).slice(0, 16)}@v${version}`;
    if (content !== null) this.write(join(this.root, 'file-history', this.#setting.session, name), content);
    const backupTime = new Date(this.#setting.now).toISOString();
    const backup = { backupFileName: content === null ? null : name, version, backupTime };
    this.#backups.set(path, { backup, content });
    return backup;
  }

  #noteSnapshot(log: Log, messageId: string | null, isSnapshotUpdate: boolean): void {
    const trackedFileBackups = Object.fromEntries([...this.#backups].map(([path, { backup }]) => [path, backup]));
    const snapshot = { messageId, trackedFileBackups, timestamp: log.timestamp };
    log.note({ type: 'file-history-snapshot', messageId, snapshot, isSnapshotUpdate });
  }
}
