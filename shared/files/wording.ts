import { formatDate, formatDateTime, formatTime } from '#shared/format.ts';
import { describeRuns, isWhole } from './file-text.ts';
import type { DiskOrigin, HeldOrigin } from './results.ts';
import { type Change, isText, isWritten, type Use, type Version } from './versions.ts';

const HELD: Record<HeldOrigin, string> = {
  read: 'Read',
  'partial-read': 'Read',
  mention: '@-mention',
  reattachment: 'Re-attached after compaction',
  shell: 'Shell output',
  reminder: 'Reminder',
  edit: 'Its copy after an edit',
  write: 'Written by the model',
  unrecorded: 'A copy that the log does not show',
};

const ON_DISK: Record<HeldOrigin | DiskOrigin, string> = {
  read: 'Disk at a read',
  'partial-read': 'Disk at a read',
  mention: 'Disk at an @-mention',
  reattachment: 'Disk at a re-attachment',
  shell: 'Disk at a command',
  reminder: 'Disk at a reminder',
  edit: 'Disk after an edit',
  write: 'Disk after a write',
  unrecorded: 'Disk at an unrecorded read',
  original: 'Disk before an edit',
  refusal: 'Disk at a failed call',
  notice: 'Disk before an edit',
  backup: 'File-history backup',
  commit: 'Commit',
  observation: 'Disk when Afterimage looked',
  today: 'On disk today',
};

export function versionLabel(version: Version): string {
  const { content } = version;
  const name = version.label ?? (version.side === 'model' ? HELD[version.origin] : ON_DISK[version.origin]);
  if (version.side === 'model' && version.combined) return `${name}, with the lines it already had`;
  if (content === 'absent') return `${name}: no such file`;
  return isText(content) && !isWhole(content) ? `${name}, ${describeRuns(content)}` : name;
}

const SIGNS: Partial<Record<Version['origin'], string>> = {
  refusal: 'a call failed',
  notice: 'Claude Code said so at an edit',
  original: 'an edit found other text',
  reminder: 'Claude Code noticed',
  backup: 'a backup holds other text',
  commit: 'git had other text checked in',
  observation: 'Afterimage saw other text',
  today: 'the file on disk today had its present state',
};

/** When a change happened, as far as can be told. */
export function boundsWording({ after, by }: Change): string {
  const format = formatDate(after.time) === formatDate(by.time) ? formatTime : formatDateTime;
  if (isWritten(by)) return `At ${format(by.time)}.`;
  const sign = SIGNS[by.origin] ?? 'a later read shows other text';
  if (after.origin === 'unrecorded') return `At some time before ${format(by.time)}, when ${sign}.`;
  return `After ${format(after.time)}, when it was last as the model knew it, and by ${format(by.time)}, when ${sign}.`;
}

export const USE_WORDING: Record<Use['type'], string> = {
  refused: 'Claude Code refused an edit made from the old copy',
  'not-found': 'An edit looked for text that was no longer there',
  applied: 'An edit made from the old copy went through',
  quoted: 'A reply quoted the old copy',
};
