import { toolInput } from './file-actions.ts';
import { asNumber, asObject } from './json.ts';
import { cellsRead } from './notebook.ts';
import { numberedRuns } from './numbered-lines.ts';
import type { History, HistoryEvent } from './types.ts';

interface ReadText {
  type: 'text';
  /** Without line numbers or reminders. */
  content: string;
  startLine: number;
  /** Whether it runs to the file's last line. */
  reachesEnd: boolean;
  /** From the first line to the last. */
  whole: boolean;
  totalLines: number | null;
}

/** `unchanged` is the stub that points to an earlier read; `other` is an image, a refusal, a preview and the like. */
type ReadOutcome = ReadText | { type: 'unchanged' | 'missing' | 'other' };

const DEFAULT_LINE_LIMIT = 2000;

/** What the model saw in the result of a `read` call. */
export function readOutcome(history: History, result: HistoryEvent): ReadOutcome {
  const text = history.text(result);
  if (result.failed) return { type: /^(?:<tool_use_error>)?File does not exist/.test(text) ? 'missing' : 'other' };
  if (text.startsWith('<persisted-output>')) return { type: 'other' };
  const cells = cellsRead(text);
  if (cells !== null)
    return { type: 'text', content: cells, startLine: 1, reachesEnd: true, whole: true, totalLines: null };
  const [run] = numberedRuns(text);
  if (!run) {
    if (/the file exists but (?:the contents are empty|is shorter than the provided offset \([01]\))/.test(text)) {
      return { type: 'text', content: '', startLine: 1, reachesEnd: true, whole: true, totalLines: 0 };
    }
    return { type: /unchanged since (?:your )?last read/i.test(text) ? 'unchanged' : 'other' };
  }

  const totalLines = asNumber(asObject(asObject(history.record(result).toolUseResult).file).totalLines) ?? null;
  const limit = (result.call && asNumber(toolInput(history, result.call).limit)) ?? DEFAULT_LINE_LIMIT;
  // A read from offset 0 is numbered from 0.
  const startLine = Math.max(run.start, 1);
  const reachesEnd =
    totalLines === null
      ? run.lines.length !== limit && !text.includes('[Truncated: PARTIAL view')
      : startLine + run.lines.length > totalLines;
  const whole = reachesEnd && startLine === 1;
  return { type: 'text', content: run.lines.join('\n'), startLine, reachesEnd, whole, totalLines };
}
