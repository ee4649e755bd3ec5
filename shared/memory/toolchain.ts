import { dirname, join, relative } from 'pathe';
import { asObject, asString, type JsonObject } from '#shared/transcript/json.ts';
import { ciCalls } from './ci.ts';
import { type Family, familyOf, isBuildTask, MANAGER_NAMES, MANAGERS } from './managers.ts';
import { lineOf, type Tree } from './tree.ts';
import type { Citation } from './types.ts';
import type { ReachedCall } from './wrappers.ts';

interface Signal {
  role: 'declaration' | 'lockfile' | 'ci';
  manager: string;
  citations: Citation[];
}

/** Which package manager a project uses, and what says so. */
export interface Toolchain {
  /** The folder of its declaration and lockfile. */
  project: string;
  /** The declared one, else that of the lockfile, else that of CI. Null where they do not settle it. */
  manager: string | null;
  signals: Signal[];
  /** Whether the signals disagree. */
  conflict: boolean;
}

export function parseJsonObject(text: string | null): JsonObject {
  try {
    return asObject(JSON.parse(text ?? '{}'));
  } catch {
    return {};
  }
}

function declaration(tree: Tree, folder: string, family: Family): Signal[] {
  const file = join(folder, family === 'node' ? 'package.json' : 'pyproject.toml');
  const text = tree.read(file) ?? '';
  let named: string | undefined;
  if (family === 'node') {
    const { packageManager, devEngines } = parseJsonObject(text);
    named = asString(packageManager) ?? asString(asObject(asObject(devEngines).packageManager).name);
  } else {
    // `[tool.poetry]` and `[tool.pdm]` also configure build back ends, which any manager may use.
    named = /^\[tool\.(poetry(?=\.dependencies\])|uv(?=\]))/m.exec(text)?.[1];
  }
  const manager = named?.split('@')[0] ?? '';
  if (!MANAGER_NAMES.includes(manager)) return [];
  const place = lineOf(text, family === 'node' ? /"packageManager"/ : new RegExp(`^\\[tool\\.${manager}`));
  const shown = family === 'node' ? `"packageManager": "${named}"` : (place?.text ?? '');
  return [
    {
      role: 'declaration',
      manager,
      citations: [{ path: join(tree.path, file), line: place?.line ?? null, text: shown }],
    },
  ];
}

function localSignals(tree: Tree, folder: string, family: Family): Signal[] {
  const present = Object.entries(MANAGERS).flatMap(([manager, known]) => {
    const name = known.family === family && known.lockfiles.find((lockfile) => tree.has(join(folder, lockfile)));
    return name ? { manager, file: join(folder, name) } : [];
  });
  const declared = declaration(tree, folder, family);
  // An ignored lockfile is a stray of this machine, and counts only where nothing else speaks.
  const shared = present.length + declared.length > 1 ? present.filter(({ file }) => !tree.ignores(file)) : present;
  const locks = shared.map(
    ({ manager, file }): Signal => ({
      role: 'lockfile',
      manager,
      citations: [{ path: join(tree.path, file), line: null, text: `the lockfile of ${manager}` }],
    }),
  );
  return [...declared, ...locks];
}

/** The nearest folder at or above this one that names a manager; the top where none does. */
function projectFolder(tree: Tree, folder: string, family: Family): string {
  let current = join(folder).replace(/\/$/, '');
  while (current !== '.' && localSignals(tree, current, family).length === 0) current = dirname(current);
  return current;
}

const ciByTree = new WeakMap<Tree, ReachedCall[]>();

/** The managers with which CI installs the project, those with which it builds it, and failing both, any it runs. */
function ciSignals(tree: Tree, project: string, family: Family): Signal[][] {
  const calls = ciByTree
    .getOrInsertComputed(tree, () => ciCalls(tree))
    .filter(
      ({ manager, folder, action, rest }) =>
        familyOf(manager) === family &&
        // Fetching one tool for a job says nothing of how the project is installed.
        !(action === 'install' && rest.length > 0) &&
        folder !== null &&
        join(folder, '.') === join(project, '.'),
    );
  const jobs = [calls.filter(({ action }) => action === 'install'), calls.filter(({ task }) => isBuildTask(task))];
  return (jobs.flat().length > 0 ? jobs : [calls]).map((job) =>
    [...Map.groupBy(job, ({ manager }) => manager)].map(([manager, [first]]) => ({
      role: 'ci',
      manager,
      citations: first?.via ?? [],
    })),
  );
}

function findToolchain(tree: Tree, folder: string, family: Family): Toolchain {
  const project = projectFolder(tree, folder, family);
  const local = localSignals(tree, project, family);
  const agrees = ({ manager }: Signal): boolean => local.some((signal) => signal.manager === manager);
  // CI may try several managers on purpose; it disagrees only if it never uses the project's for some job.
  const jobs = ciSignals(tree, project, family).flatMap((job) => (job.some(agrees) ? job.filter(agrees) : job));
  const ci = jobs.filter((signal) => signal === jobs.find(({ manager }) => manager === signal.manager));
  const only = (signals: Signal[]): string | undefined => (signals.length === 1 ? signals[0]?.manager : undefined);
  const declared = local.filter(({ role }) => role === 'declaration');
  const manager = only(declared) ?? only(local) ?? only(local.length > 0 ? ci.filter(agrees) : ci) ?? null;
  const signals = [...local, ...ci];
  const conflict = local.length > 0 && new Set(signals.map((signal) => signal.manager)).size > 1;
  return { project, manager, signals, conflict };
}

const toolchains = new WeakMap<Tree, Map<string, Toolchain>>();

/** For a folder of the tree. In a monorepo, a package without a lockfile follows the one above it. */
export const toolchainAt = (tree: Tree, folder: string, family: Family): Toolchain =>
  toolchains
    .getOrInsertComputed(tree, () => new Map())
    .getOrInsertComputed(`${family} ${folder}`, () => findToolchain(tree, folder, family));

/** Such as `package.json declares pnpm; CI runs npm (.github/workflows/ci.yml:9 → scripts/ci.sh:3)`. */
export function describeSignals(tree: Tree, signals: readonly Signal[]): string {
  const describe = ({ role, manager, citations }: Signal): string => {
    const files = citations.map(({ path }) => relative(tree.path, path));
    if (role === 'ci')
      return `CI runs ${manager} (${files.map((file, at) => `${file}:${citations[at]?.line}`).join(' → ')})`;
    return role === 'declaration' ? `${files[0]} declares ${manager}` : `${files[0]} is the lockfile of ${manager}`;
  };
  return signals.map(describe).join('; ');
}
