import { LRUCache } from 'lru-cache';
import { join } from 'pathe';
import { InstructionFiles } from '#electron/workspace/instruction-files.ts';
import { memorySettings } from '#electron/workspace/memory-folders.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { type InstructionDisk, loadedAt } from '#shared/memory/loaded.ts';

import { INDEX_NAME, type InstructionFile, type LoadedInstructions } from '#shared/memory/types.ts';
import { canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { UserError } from '#shared/user-error.ts';
import type { Repository } from './repository.ts';

/** Finding nested files walks the checkout, which is too slow to repeat at each move of the playhead. */
const onDemand = new LRUCache<string, InstructionFile[]>({ max: 8, ttl: 10_000 });

function indexFiles(repository: Repository): InstructionFile[] {
  const { enabled } = memorySettings(repository.root, repository.current);
  return repository.folders().flatMap((folder) => {
    const index = repository.noteIn(folder, INDEX_NAME).current;
    const off = enabled ? null : 'Auto memory is switched off in the settings.';
    const never = folder.kind === 'project' ? 'Claude Code does not load .memory/ unless a file imports it.' : off;
    return index ? { path: index.path, kind: 'memory', text: index.text, globs: [], never } : [];
  });
}

function diskOf(repository: Repository, { id, cwd }: SessionSummary): InstructionDisk {
  const { workspace, root } = repository;
  const instructions = new InstructionFiles(workspace, root, cwd ?? repository.current.path);
  const key = `${id} ${repository.current.locate('.')}`;
  const later = onDemand.get(key) ?? instructions.onDemand();
  if (!onDemand.has(key)) onDemand.set(key, later);
  const start = instructions.atStart();
  const indexes = indexFiles(repository).filter(
    ({ path }) => !start.some((file) => workspace.locate(file.path) === path),
  );
  const notes = new Map(repository.folders().flatMap((folder) => folder.notes().map(({ path, text }) => [path, text])));
  return {
    files: [...start, ...indexes, ...later],
    resolve(recorded) {
      for (const folder of repository.folders()) {
        const name = folder.kind === 'project' ? null : folder.nameOf(recorded);
        if (name) return join(folder.path, name);
      }
      const inProject = pathBelow(repository.current.path, recorded) !== null;
      const inRoot = inProject
        ? undefined
        : /\/\.claude\/((?:rules|skills)\/.+|[^/]+\.md)$/.exec(canonicalPath(recorded))?.[1];
      const own = inRoot && root && !start.some(({ path }) => path === canonicalPath(recorded));
      return own ? join(root, inRoot) : canonicalPath(recorded);
    },
    read(path) {
      const text = notes.get(path) ?? instructions.read(path);
      const inRoot = root !== null && pathBelow(root, path) !== null;
      // A whole project that is not here has been moved, which says nothing of one file.
      return text ?? (inRoot || (workspace.locate(path) !== null && repository.current.has('.')) ? null : undefined);
    },
  };
}

export function loadedInstructions(
  repository: Repository,
  summary: SessionSummary,
  requestId: string | undefined,
): LoadedInstructions {
  const session = repository.context.sessions.open(summary.id);
  const { replay } = session;
  const request =
    requestId === undefined ? replay.requests.findLast(({ agent }) => agent === null) : replay.request(requestId);
  if (request) return loadedAt(session, request, diskOf(repository, summary));
  if (requestId !== undefined) throw new UserError(`Session ${summary.id} has no request ${requestId}.`);
  return { recorded: false, loaded: [], absent: [] };
}
