/** How the model's copy moves on when it reads more, edits, or is shown what changed. */

import type { PatchBlock } from '#shared/transcript/edit-result.ts';
import { applyReplacements, type Replacement } from '#shared/transcript/file-actions.ts';
import type { LineRun } from '#shared/transcript/numbered-lines.ts';
import { contentOf, type FileText, fromLines, isWhole, lineCount, linesOf, normalise, wholeText } from './file-text.ts';

/** Two views that agree, as one. */
export function combine(copy: FileText, seen: FileText): FileText {
  if (isWhole(seen)) return seen.trimmed && isWhole(copy) ? copy : seen;
  if (isWhole(copy) || (seen.trimmed && !copy.trimmed)) return copy;
  if (copy.trimmed) return seen;
  const ending = [copy, seen].find(({ ended }) => ended);
  // The other may hold the empty line after the final newline as if it were a real one.
  const last = ending ? ([...linesOf(ending).keys()].at(-1) ?? 0) : Number.POSITIVE_INFINITY;
  const lines = [...new Map([...linesOf(copy), ...linesOf(seen)])].filter(([number]) => number <= last);
  return fromLines(lines, ending !== undefined);
}

/** After a reminder that was cut short, the model has the new lines that it showed and the old ones elsewhere. */
export const overlaid = (copy: FileText, excerpt: FileText): FileText =>
  fromLines(new Map([...linesOf(copy), ...linesOf(excerpt)]), copy.ended);

function replaceIn(text: string, replacement: Replacement): string | null {
  const [before, after] = [normalise(replacement.before), normalise(replacement.after)];
  // Deleting the text of a line takes its newline too.
  const wholeLine = after === '' && !before.endsWith('\n') && text.includes(`${before}\n`);
  return applyReplacements(text, [{ before: wholeLine ? `${before}\n` : before, after, all: replacement.all }]);
}

function replaceOnce(copy: FileText, replacement: Replacement): FileText | null {
  // Other occurrences may lie in the gaps, and would move the lines after them by an unknown amount.
  if (replacement.all && !isWhole(copy) && lineCount(replacement.before) !== lineCount(replacement.after)) return null;
  let [shift, found] = [0, false];
  const runs = copy.runs.flatMap((run) => {
    const start = run.start + shift;
    const last = run === copy.runs.at(-1);
    // A run that stops short of the end is followed by a newline that it does not hold.
    const newline = last && copy.ended ? '' : '\n';
    const text = found && !replacement.all ? null : replaceIn(run.text + newline, replacement);
    if (text === null) return { start, text: run.text };
    found = true;
    if (!last) shift += lineCount(text) - lineCount(run.text + newline);
    // What follows the last whole line now runs on into lines that the copy lacks.
    const known = newline ? text.lastIndexOf(newline) : text.length;
    return known < 0 ? [] : { start, text: text.slice(0, known) };
  });
  return found && runs.length > 0 ? { ...copy, runs } : null;
}

/** Null where the copy does not hold the text to replace. */
export const replaced = (copy: FileText, replacements: readonly Replacement[]): FileText | null =>
  replacements.reduce<FileText | null>((text, replacement) => text && replaceOnce(text, replacement), copy);

const asInPatch = (line: string): string => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));

/** An edit of lines that the copy lacks. The patch says where it fell; only lines that the model wrote are taken from it. */
export function patched(
  copy: FileText | null,
  blocks: readonly PatchBlock[],
  replacements: readonly Replacement[],
): FileText | null {
  const written = new Map(
    replacements.flatMap(({ after }) => after.split('\n').map((line) => [asInPatch(line), line])),
  );
  const lines: [number, string][] = [];
  for (const [number, line] of copy ? linesOf(copy) : []) {
    const above = blocks.filter((block) => block.line <= number);
    if (above.some((block) => number < block.line + block.removed)) continue;
    lines.push([above.reduce((moved, block) => moved + block.added.length - block.removed, number), line]);
  }
  let shift = 0;
  for (const { line, removed, added } of blocks) {
    for (const [offset, text] of added.entries()) {
      const own = written.get(asInPatch(text));
      if (own !== undefined) lines.push([line + shift + offset, own]);
    }
    shift += added.length - removed;
  }
  return blocks.length > 0 && lines.length > 0 ? fromLines(lines, false) : null;
}

/** A reminder shows this many unchanged lines after a change, unless the file ends first. */
const REMINDER_CONTEXT = 8;

/** Where the old text goes on after an excerpt: the nearest place where the excerpt's last lines occur in it. */
function resumption(old: readonly string[], { start, lines }: LineRun): number | null {
  // Context with nothing after it: the file's last lines were removed.
  if (lines.length <= REMINDER_CONTEXT && start > 1) return null;
  const anchor = lines.slice(-REMINDER_CONTEXT);
  const expected = start - 1 + lines.length;
  let best: number | null = null;
  for (let end = start - 1 + anchor.length; end <= old.length; end++) {
    const matches = anchor.every((line, offset) => old[end - anchor.length + offset] === line);
    if (matches && (best === null || Math.abs(end - expected) < Math.abs(best - expected))) best = end;
  }
  return best;
}

/** A whole copy with a complete reminder's excerpts put in place; null where they do not fit it. */
export function withExcerpts(copy: FileText, excerpts: readonly LineRun[]): FileText | null {
  let lines = contentOf(copy)?.split('\n');
  if (!lines) return null;
  for (const excerpt of excerpts) {
    const head: string[] = lines.slice(0, excerpt.start - 1);
    const end = resumption(lines, excerpt);
    // Without its full context after it, a change must be at the end of the file.
    if (head.length < excerpt.start - 1 || (end === null && excerpt !== excerpts.at(-1))) return null;
    if (excerpt.start > 1 && lines[excerpt.start - 1] !== excerpt.lines[0]) return null;
    lines = [...head, ...excerpt.lines, ...(end === null ? [''] : lines.slice(end))];
  }
  return wholeText(lines.join('\n'));
}
