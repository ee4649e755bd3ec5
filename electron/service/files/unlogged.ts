/** Changes that the log never shows, but that a file's own modification time puts within the session. */

import { statSync } from 'node:fs';
import type { ServiceContext, WorkspaceFindings } from '#electron/service/types.ts';
import type { Workspace } from '#electron/workspace/workspace.ts';
import { staleSnapshots } from '#shared/files/analysis.ts';
import { filesOf } from '#shared/files/session-files.ts';
import type { Finding } from '#shared/findings/finding.ts';
import { readFile } from './disk.ts';

function modifiedAt(path: string): number | null {
  try {
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? null;
  } catch {
    return null;
  }
}

/** Cheap enough to ask of every file of every session. */
export function savedBetween(
  { observations }: ServiceContext,
  workspace: Workspace,
  key: string,
  from: number,
  to: number,
): boolean {
  const path = workspace.locate(key);
  if (path === null) return false;
  const times = [modifiedAt(path), ...observations.of(path).map(({ modified }) => modified)];
  return times.some((time) => time !== null && from < time && time < to);
}

export const workspaceFindings: WorkspaceFindings = async (context, summaries) => {
  const facts = context.sessions.facts('files');
  return summaries.flatMap((summary) => {
    const { lastQuote = 0, lastSeen = [] } = facts.get(summary.id) ?? {};
    const workspace = context.workspace(summary);
    return lastSeen.flatMap(([key, seen]): Finding[] => {
      if (!savedBetween(context, workspace, key, seen, lastQuote)) return [];
      const session = context.sessions.open(summary.id);
      const stored = staleSnapshots(session, filesOf(session).track(key));
      const known = new Set(stored.flatMap(({ events }) => events));
      return staleSnapshots(session, readFile(context, session, key).file).filter(
        ({ events: [main = ''] }) => !known.has(main),
      );
    });
  });
};
