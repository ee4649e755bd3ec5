import { closeSync, constants, fstatSync, openSync, readFileSync, statSync } from 'node:fs';

export const MAX_FILE_BYTES = 16 * 1024 * 1024;

export type FileProblem = 'missing' | 'binary' | 'too-large' | 'not-a-file' | 'unreadable';

export type FileRead = { state: 'text'; text: string; bytes: Buffer; modified: number } | { state: FileProblem };

/** Without a byte-order mark and with LF line ends, as Claude Code shows text to the model. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');

export function readTextFile(path: string, maxBytes: number = MAX_FILE_BYTES): FileRead {
  let descriptor: number | undefined;
  try {
    // Merely opening a device or a pipe can block or have effects.
    if (!statSync(path).isFile()) return { state: 'not-a-file' };
    descriptor = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    const { size, mtimeMs } = fstatSync(descriptor);
    if (size > maxBytes) return { state: 'too-large' };
    const bytes = readFileSync(descriptor);
    return bytes.includes(0)
      ? { state: 'binary' }
      : { state: 'text', text: decodeText(bytes), bytes, modified: mtimeMs };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { state: code === 'ENOENT' || code === 'ENOTDIR' ? 'missing' : 'unreadable' };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
