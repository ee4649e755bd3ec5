import { join } from 'node:path';
import { structuredPatch } from 'diff';
import { applyReplacements } from '#shared/transcript/file-actions.ts';
import type { JsonObject } from '#shared/transcript/json.ts';
import { numberLines } from './attachments.ts';
import type { Disk } from './disk.ts';
import type { Log } from './log.ts';

export interface Outcome {
  content: string | readonly JsonObject[];
  failed?: boolean;
  /** `toolUseResult`, which the model never sees. */
  detail?: unknown;
}

export interface ToolCall {
  name: string;
  input: JsonObject;
  run(toolUseId: string): Outcome;
}

export interface LineRange {
  offset: number;
  limit: number;
}

const SPILL_CHARS = 30_000;
const PREVIEW_CHARS = 2000;

export const refusal = (message: string): Outcome => ({
  content: `<tool_use_error>${message}</tool_use_error>`,
  failed: true,
  detail: `Error: ${message}`,
});

const hunks = (before: string, after: string): unknown =>
  structuredPatch('', '', before.replaceAll('\t', '  '), after.replaceAll('\t', '  '), '', '', { context: 3 }).hunks;

/** The built-in tools, acting on real files and answering as Claude Code does. */
export class Tools {
  /** Each file as the model last had it. */
  readonly seen = new Map<string, string>();
  readonly #disk: Disk;
  readonly #log: Log;

  constructor(disk: Disk, log: Log) {
    this.#disk = disk;
    this.#log = log;
  }

  read(path: string, range?: LineRange): ToolCall {
    const filePath = this.#disk.recorded(path);
    const run = (): Outcome => {
      const text = this.#disk.read(path);
      if (text === null) return refusal('File does not exist.');
      this.seen.set(path, text);
      const all = text.split('\n');
      const startLine = range?.offset ?? 1;
      const lines = all.slice(startLine - 1, range && startLine - 1 + range.limit);
      const file = { filePath, content: lines.join('\n'), numLines: lines.length, startLine, totalLines: all.length };
      return { content: numberLines(lines, startLine), detail: { type: 'text', file } };
    };
    return { name: 'Read', input: { file_path: filePath, ...range }, run };
  }

  edit(path: string, before: string, after: string): ToolCall {
    const filePath = this.#disk.recorded(path);
    const run = (): Outcome => {
      const originalFile = this.#disk.read(path);
      if (originalFile === null) return refusal('File does not exist.');
      const stale = (this.seen.get(path) ?? originalFile) !== originalFile;
      const edited = applyReplacements(originalFile, [{ before, after, all: false }]);
      if (stale && (edited === null || this.#log.setting.generation === 'A')) {
        return refusal('File has been modified since read. Read it again before editing.');
      }
      if (edited === null) return refusal(`String to replace not found in file.\nString: ${before}`);
      this.#save(path, edited);
      const note = stale ? ' (note: the file had been modified on disk since you last read it)' : '';
      return {
        content: `The file ${filePath} has been updated successfully.${note}`,
        detail: {
          filePath,
          oldString: before,
          newString: after,
          originalFile,
          structuredPatch: hunks(originalFile, edited),
          userModified: false,
          replaceAll: false,
          ...(stale && { staleRecovered: true, contentNotInModelContext: true }),
        },
      };
    };
    return { name: 'Edit', input: { file_path: filePath, old_string: before, new_string: after }, run };
  }

  write(path: string, content: string): ToolCall {
    const filePath = this.#disk.recorded(path);
    const run = (): Outcome => {
      const originalFile = this.#disk.read(path);
      this.#save(path, content);
      const created = originalFile === null;
      return {
        content: created
          ? `File created successfully at: ${filePath}`
          : `The file ${filePath} has been updated successfully.`,
        detail: {
          type: created ? 'create' : 'update',
          filePath,
          content,
          structuredPatch: created ? [] : hunks(originalFile, content),
          originalFile,
        },
      };
    };
    return { name: 'Write', input: { file_path: filePath, content }, run };
  }

  /** Nothing is run: the caller says what the command printed. */
  bash(command: string, output: string, exitCode: number): ToolCall {
    const run = (toolUseId: string): Outcome => {
      const failure = `Exit code ${exitCode}\n${output}`;
      if (exitCode !== 0) return { content: failure, failed: true, detail: `Error: ${failure}` };
      const detail = { stdout: output.slice(0, SPILL_CHARS), stderr: '', interrupted: false, isImage: false };
      if (output.length <= SPILL_CHARS) return { content: output, detail };
      const file = join(this.#disk.project, this.#log.setting.session, 'tool-results', `${toolUseId}.txt`);
      this.#disk.write(file, output);
      const heading = `Output too large (${(output.length / 1024).toFixed(1)}KB). Full output saved to: ${file}`;
      return {
        content: `<persisted-output>\n${heading}\n\nPreview (first 2KB):\n${output.slice(0, PREVIEW_CHARS)}\n...\n</persisted-output>`,
        detail: { ...detail, persistedOutputPath: file, persistedOutputSize: output.length },
      };
    };
    return { name: 'Bash', input: { command }, run };
  }

  #save(path: string, content: string): void {
    if (this.#log.agent === null) this.#disk.track(this.#log, path);
    this.#disk.write(path, content);
    this.seen.set(path, content);
  }
}
