import { readSync } from 'node:fs';
import type { Entry, Position } from '#shared/transcript/entry.ts';
import { MAX_LINE_BYTES, type Piece, splitLine } from '#shared/transcript/lines.ts';

export const FRAME_BYTES = 512 * 1024;
const NEWLINE = 0x0a;
const SHOWN_OF_OVERLONG = 64 * 1024;

/** Where a frame begins in its file. */
export interface FrameStart {
  offset: number;
  line: number;
  /** It begins inside a line that is past the limit. */
  midLine: boolean;
}

export interface Frame extends FrameStart {
  bytes: Buffer;
}

export const FILE_START: FrameStart = { offset: 0, line: 1, midLine: false };

const reused = Buffer.allocUnsafeSlow(2 * FRAME_BYTES);

/** The bytes hold only until the next read: fresh memory for each frame would cost a page fault every 4 KB. */
export function readAt(descriptor: number, offset: number, length: number): Buffer {
  const buffer = length <= reused.length ? reused : Buffer.allocUnsafeSlow(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, offset));
}

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** Looks ahead in small steps, so that a huge line is held only once. */
function frameLength(descriptor: number, offset: number, size: number): number {
  const limit = Math.min(size - offset, FRAME_BYTES + MAX_LINE_BYTES + 1);
  for (let length = FRAME_BYTES, step = 16 * 1024; length < limit; length += step, step = FRAME_BYTES) {
    const end = readAt(descriptor, offset + length, Math.min(step, limit - length)).indexOf(NEWLINE);
    if (end >= 0) return length + end + 1;
  }
  return limit;
}

/** Each frame ends at the first line end past `FRAME_BYTES`, so the cuts do not depend on when the file was read. */
export function* cutFrames(descriptor: number, from: FrameStart, size: number): Generator<Frame> {
  let { offset, line, midLine } = from;
  while (offset < size) {
    const bytes = readAt(descriptor, offset, frameLength(descriptor, offset, size));
    if (bytes.length === 0) return;
    const frame = { offset, line, midLine, bytes };
    offset += bytes.length;
    line += countLines(bytes);
    midLine = bytes.at(-1) !== NEWLINE;
    yield frame;
  }
}

export const lineAt = (bytes: Buffer, { at, size }: Pick<Entry, 'at' | 'size'>): string =>
  bytes.toString('utf8', at, at + size);

/** Every record and damaged stretch of a frame. A last line that is still being written is not yet damage. */
export function visitPieces(
  { bytes, line: first, midLine }: Frame,
  visit: (piece: Piece, position: Position) => void,
): void {
  for (let at = 0, line = first; at < bytes.length; line++) {
    const newline = bytes.indexOf(NEWLINE, at);
    const size = (newline < 0 ? bytes.length : newline) - at;
    if (midLine && at === 0) {
      // The frame before has reported this line.
    } else if (size > MAX_LINE_BYTES) {
      const position = { line, at, size: SHOWN_OF_OVERLONG };
      visit(
        { text: lineAt(bytes, position), damage: `Longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB a line` },
        position,
      );
    } else {
      for (const [index, piece] of splitLine(lineAt(bytes, { at, size })).entries()) {
        if (piece.damage && newline < 0) break;
        visit(piece, { line, at, size, piece: index || undefined });
      }
    }
    at += size + 1;
  }
}
