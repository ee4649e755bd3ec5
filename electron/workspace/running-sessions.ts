import { parseJsonObject } from '#shared/memory/toolchain.ts';
import { asNumber, asString } from '#shared/transcript/json.ts';
import { DiskTree } from './disk-tree.ts';

export interface RunningSession {
  pid: number;
  /** After `/clear` or `--continue` this can lag behind the session that the process is in. */
  session: string | null;
  cwd: string | null;
  /** Whether that process exists here. It does not after a crash, nor when it runs in a container. */
  alive: boolean;
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Claude Code keeps a file in `sessions/` for each of its processes, named by the process id. */
export function runningSessions(root: string): RunningSession[] {
  const tree = DiskTree.local(root, true);
  return tree.list('sessions').flatMap((name) => {
    const fields = name.endsWith('.json') ? parseJsonObject(tree.read(`sessions/${name}`)) : null;
    const pid = asNumber(fields?.pid) ?? Number.parseInt(name, 10);
    if (!fields || !Number.isInteger(pid) || pid <= 0) return [];
    return { pid, session: asString(fields.sessionId) ?? null, cwd: asString(fields.cwd) ?? null, alive: exists(pid) };
  });
}
