import { formatDateTime } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import type {
  CommitState,
  LoadedInstruction,
  MemoryFolder,
  NoteOrigin,
  NoteUse,
  NoteVersion,
  ProblemKind,
  RegressionRow,
} from './types.ts';

export const FOLDER_LABELS: Record<MemoryFolder['kind'], string> = {
  auto: 'Auto memory',
  setting: 'Auto memory (autoMemoryDirectory)',
  project: 'Project memory',
};

export const PROBLEM_LABELS: Record<ProblemKind, string> = {
  'stale-memory': 'Stale',
  'memory-truncated': 'Truncated',
  'dead-link': 'Dead link',
  'not-indexed': 'Not in the index',
  'no-description': 'No description',
  unreadable: 'Unreadable',
  'needs-review': 'Needs review',
  'toolchain-conflict': 'Toolchain conflict',
};

export const USE_LABELS: Record<NoteUse['how'], string> = { read: 'Body read', 'index-line': 'Index line' };

export const DISK_LABELS: Record<NonNullable<LoadedInstruction['disk']>['status'], string> = {
  same: 'same',
  changed: 'changed',
  missing: 'not on disk',
  unverified: 'not compared',
};

const ROUTES: Record<NoteVersion['via'], string> = {
  write: 'Written by the model',
  read: 'Seen in a session',
  load: 'Loaded by a session',
  disk: 'Seen on disk',
  retirement: 'Changed in Afterimage',
};

export function describeVersion({ content, via }: NoteVersion): string {
  if (content === 'deleted') return via === 'retirement' ? 'Retired' : 'Deleted';
  return content === 'unknown' ? 'Edited by the model; the log lacks the result' : ROUTES[via];
}

export const describeCommit = ({ branch, commit, commitEvidence }: CommitState): string =>
  `${branch ?? 'an unknown branch'} at ${commit ? `${commit} (${commitEvidence})` : 'an unknown commit'}`;

export const describeLoaded = ({ loaded, recorded }: RegressionRow): string =>
  [...loaded, ...(recorded ? [] : ['start-up files not recorded'])].join(', ') || 'no instruction files';

export function describeReach({ how, evidence }: NoteOrigin): string {
  if (how === 'read') return 'The model had read this note.';
  return evidence === 'recorded' ? 'Its index line was loaded.' : 'Its index line would have loaded.';
}

export const describeNext = (next: NoteUse['next']): string =>
  next.map(({ name, label }) => (/Edit|Write/.test(name) ? `${name} ${baseName(label)}` : label)).join(' → ');

export function describeGap({ from, to }: NonNullable<NoteVersion['gap']>): string {
  const [start, end] = [formatDateTime(from), formatDateTime(to)];
  return start === end ? `at about ${end}` : `between ${start} and ${end}`;
}
