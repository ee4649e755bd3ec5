import { ancestors, checkoutOf, DiskTree } from '#electron/workspace/disk-tree.ts';
import type { Workspace } from '#electron/workspace/workspace.ts';
import { gate } from '#shared/memory/gate.ts';
import { LOCKFILES } from '#shared/memory/managers.ts';
import { pathBelow } from '#shared/transcript/paths.ts';
import type { HookCall } from './hook.ts';

/** Outside git, the project is the nearest folder with a lockfile or a manifest that is no member of a workspace. */
function projectOf(workspace: Workspace, folder: string): DiskTree {
  const checkout = new DiskTree(workspace, checkoutOf(workspace, folder));
  if (checkout.has('.git')) return checkout;
  const outwards = ancestors(folder)
    .toReversed()
    .map((path) => new DiskTree(workspace, path));
  const hasMembers = (tree: DiskTree): boolean =>
    tree.has('pnpm-workspace.yaml') || /"workspaces"/.test(tree.read('package.json') ?? '');
  const isProject = (tree: DiskTree): boolean => ['package.json', ...LOCKFILES].some((name) => tree.has(name));
  return outwards.find(hasMembers) ?? outwards.find(isProject) ?? checkout;
}

export const refusal = ({ cwd, workspace }: HookCall, command: string): string | null =>
  gate(command, cwd, (folder) => {
    const tree = projectOf(workspace, folder);
    return { tree, folder: pathBelow(tree.path, folder) || '.' };
  });
