import { basename, dirname } from 'node:path';
import { git } from '#electron/workspace/git.ts';
import { findRepository } from '#electron/workspace/repository.ts';
import { agrees } from '#shared/files/agreement.ts';
import { type FileText, savedText } from '#shared/files/file-text.ts';
import type { Sighting } from '#shared/files/steps.ts';
import { type Change, isExact, isText } from '#shared/files/versions.ts';

interface Commit {
  hash: string;
  time: number;
  subject: string;
}

/** For one file, as each costs a process. */
const MAX_COMMITS = 12;

async function listed(folder: string, time: string, args: string[]): Promise<Commit[]> {
  const log = await git(folder, 'log', ['--date=unix', `--format=%H%x00${time}%x00%s`, ...args]);
  return (log ?? '')
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [hash = '', when = '', subject = ''] = line.split('\0');
      // Git keeps whole seconds, and these serve as upper bounds.
      return { hash, time: Number(/(\d+)\}?$/.exec(when)?.[1]) * 1000 + 999, subject };
    })
    .reverse();
}

/**
 * A pulled commit was made before it reached this checkout. Where the reflog goes back far enough, a commit is dated by
 * when HEAD first stood on it, and settles nothing if it never did.
 */
function arrival(commit: Commit, moves: readonly Commit[]): number {
  if (!moves[0] || moves[0].time > commit.time) return commit.time;
  const own = moves.find(({ hash }) => hash === commit.hash);
  return own?.time ?? Number.POSITIVE_INFINITY;
}

/** For each change, the first commit within its bounds that holds it: the file had changed by then. */
export async function settlingCommits(localPath: string, changes: readonly Change[]): Promise<Sighting[]> {
  const open = changes.filter((change) => !isExact(change));
  const folder = dirname(localPath);
  if (open.length === 0 || !findRepository(folder)) return [];
  const name = basename(localPath);
  const since = Math.floor(Math.min(...open.map(({ after }) => after.time ?? 0)) / 1000);
  const touching = await listed(folder, '%ct', [`--max-age=${since}`, '--', name]);
  if (touching.length === 0) return [];
  const moves = await listed(folder, '%gd', ['--walk-reflogs', 'HEAD']);
  const textAt = async (revision: string): Promise<FileText | null> => {
    const text = await git(folder, 'cat-file', ['blob', `${revision}:./${name}`]);
    return text === null ? null : savedText(name, text);
  };

  const sightings: Sighting[] = [];
  const unsettled = new Set(open);
  for (const commit of touching.slice(0, MAX_COMMITS)) {
    const time = arrival(commit, moves);
    const change = [...unsettled].find(({ after, by }) => (after.time ?? 0) < time - 999 && time < (by.time ?? 0));
    const copy = change?.copy.copy;
    const content = copy && (await textAt(commit.hash));
    if (!change || !copy || !content || agrees(copy, content)) continue;
    const shown = change.shown?.content;
    const parent = isText(shown) && agrees(shown, content) ? copy : await textAt(`${commit.hash}^`);
    if (!parent || !agrees(copy, parent)) continue;
    unsettled.delete(change);
    const label = `Commit ${commit.hash.slice(0, 7)}: ${commit.subject}`;
    sightings.push({
      type: 'sighting',
      id: `commit:${commit.hash}`,
      origin: 'commit',
      time,
      content,
      event: null,
      label,
    });
  }
  return sightings;
}
