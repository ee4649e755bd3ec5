/** Edits that leave every other byte as it was saved. Latin-1 maps bytes to characters one to one. */

import type { LineEdits } from '#shared/memory/retirement.ts';

interface SavedLines {
  /** A byte-order mark, or nothing. */
  mark: string;
  lineEnd: string;
  /** Each with its line end. */
  lines: string[];
}

function split(bytes: Buffer): SavedLines {
  const saved = bytes.toString('latin1');
  const mark = /^\xEF\xBB\xBF/.exec(saved)?.[0] ?? '';
  return {
    mark,
    lineEnd: /\r\n?|\n/.exec(saved)?.[0] ?? '\n',
    lines: saved.slice(mark.length).split(/(?<=\n|\r(?!\n))/),
  };
}

export function editLines(bytes: Buffer, edits: LineEdits): Buffer {
  const { mark, lineEnd, lines } = split(bytes);
  const edited = lines.map((line, at) => {
    const edit = edits.get(at + 1);
    if (edit === undefined) return line;
    return edit === null ? '' : Buffer.from(`${edit}\n`.replace(/\r?\n/g, lineEnd)).toString('latin1');
  });
  return Buffer.from(mark + edited.join(''), 'latin1');
}

/** Takes back the change from `before` to `after` in a file that has been edited again since. */
export function revertLines(before: Buffer, after: Buffer, now: Buffer): Buffer {
  const bare = (bytes: Buffer): string[] => split(bytes).lines.map((line) => line.replace(/[\r\n]+$/, ''));
  const [original, changed] = [bare(before), bare(after)];
  const lines = bare(now).filter((line) => original.includes(line) || !changed.includes(line));
  for (const [at, line] of original.entries()) {
    if (!changed.includes(line) && !lines.includes(line)) lines.splice(at, 0, line);
  }
  const { mark, lineEnd } = split(now);
  return Buffer.from(mark + lines.map((line) => line + lineEnd).join(''), 'latin1');
}
