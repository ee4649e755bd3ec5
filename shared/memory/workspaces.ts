import { join } from 'pathe';
import picomatch from 'picomatch';
import { asObject, asStrings } from '#shared/transcript/json.ts';
import { parseJsonObject } from './toolchain.ts';
import type { Tree } from './tree.ts';

const APART =
  /(?:^|\/)(?:node_modules|vendor|third[_-]party|(?:__)?fixtures(?:__)?|testdata|templates?|examples?|te?mp)(?:\/|$)/;

export function dependenciesOf(tree: Tree, folder: string): string[] {
  const { dependencies, devDependencies } = parseJsonObject(tree.read(join(folder, 'package.json')));
  return Object.keys({ ...asObject(dependencies), ...asObject(devDependencies) });
}

function memberGlobs(tree: Tree, project: string): string[] {
  const listed =
    /^packages:((?:\s*(?:-|#).*)+)/m.exec(tree.read(join(project, 'pnpm-workspace.yaml')) ?? '')?.[1] ?? '';
  const { workspaces } = parseJsonObject(tree.read(join(project, 'package.json')));
  return [
    ...[...listed.matchAll(/^\s*- *["']?([^"'\s]+)/gm)].map(([, glob = '']) => glob),
    ...asStrings(asObject(workspaces).packages ?? workspaces),
  ];
}

/**
 * Whether a folder with no lockfile of its own is installed with the project above it. An example, a fixture or a
 * folder that is yet to be made is not, unless the project lists it as a member.
 */
export function belongsTo(tree: Tree, project: string, folder: string): boolean {
  if (join(folder, '.') === join(project, '.')) return true;
  const globs = memberGlobs(tree, project).flatMap((glob) =>
    glob.startsWith('!') ? [] : [join(project, glob), join(project, glob, '**')],
  );
  if (!folder.includes('node_modules') && picomatch(globs)(folder)) return true;
  if (!tree.has(folder) || APART.test(folder) || tree.ignores(folder)) return false;
  return globs.length === 0 || !tree.has(join(folder, 'package.json'));
}
