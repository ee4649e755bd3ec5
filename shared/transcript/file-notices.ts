/** What Claude Code says, outside a read or an edit, about the state of files. */

import { asObject, asString } from './json.ts';
import { type LineRun, numberedRuns } from './numbered-lines.ts';
import type { History, HistoryEvent } from './types.ts';

export const isChangeReminder = (event: HistoryEvent): boolean => event.name === 'edited_text_file';

export interface ChangeExcerpt {
  /** The new text around each change. */
  runs: LineRun[];
  /** False where it was cut short or left empty. */
  complete: boolean;
}

export function changeExcerpt(history: History, reminder: HistoryEvent): ChangeExcerpt {
  const snippet = asString(history.block(reminder).snippet) ?? '';
  const runs = numberedRuns(snippet);
  return { runs, complete: runs.length > 0 && !/^\.\.\. \[\d+ lines truncated\]/m.test(snippet) };
}

/** Reminders are written to the log from 2.1.101. Where none occurs, only the version can tell. */
export function recordsReminders(history: History, event: HistoryEvent): boolean {
  const [major = 0, minor = 0, patch = 0] = (event.environment.version ?? '')
    .split('.')
    .map((part) => parseInt(part, 10));
  return (major - 2 || minor - 1 || patch - 101) >= 0 || history.events.some(isChangeReminder);
}

export interface Backup {
  /** Absolute, or relative to the project. */
  path: string;
  /** The side file that holds it; null where the file did not exist. */
  file: string | null;
  time: number;
}

export const holdsBackups = ({ name }: HistoryEvent): boolean =>
  name === 'file-history-snapshot' || name === 'file-history-delta';

/** Each snapshot lists every backup so far, so those that `isNew` turns down, by their path and time, are left out. */
export function backupsIn(
  history: History,
  event: HistoryEvent,
  isNew: (path: string, stamp: string) => boolean,
): Backup[] {
  const { snapshot, trackingPath, backup } = history.record(event);
  const entries =
    typeof trackingPath === 'string' ? { [trackingPath]: backup } : asObject(asObject(snapshot).trackedFileBackups);
  const backups: Backup[] = [];
  for (const path in entries) {
    const { backupFileName: name, backupTime: stamp } = asObject(entries[path]);
    if (typeof stamp !== 'string' || (name !== null && typeof name !== 'string') || !isNew(path, stamp)) continue;
    const time = Date.parse(stamp);
    if (!Number.isNaN(time)) backups.push({ path, file: name && `file-history/${history.session}/${name}`, time });
  }
  return backups;
}

const SHELL_NOTES =
  /\n*(?:^Shell cwd was reset to .*|^\[This command modified \d+ files? .*|<system-reminder>[\s\S]*<\/system-reminder>)\s*$/m;
const NOT_THE_OUTPUT =
  /^<persisted-output>|^\(Bash completed with no output\)|^Command running in background|^\.\.\. \[\d+ (?:lines|characters) truncated\]/m;

/** A command's output as the model saw it, which has lost its leading and trailing blank space; null unless all was sent. */
export function wholeOutput(history: History, result: HistoryEvent): string | null {
  const text = history.text(result);
  if (result.failed || NOT_THE_OUTPUT.test(text)) return null;
  const stdout = asString(asObject(history.record(result).toolUseResult).stdout)
    ?.replace(/^\s*\n/, '')
    .trimEnd();
  return (stdout && text.includes(stdout) ? stdout : text.replace(SHELL_NOTES, '')).replaceAll('\r\n', '\n') || null;
}
