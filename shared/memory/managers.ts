import { basename } from 'pathe';
import { enterFolder, type Invocation } from '#shared/transcript/shell.ts';

export type Family = 'node' | 'python';

export const MANAGERS: Readonly<Record<string, { family: Family; lockfiles: string[] }>> = {
  npm: { family: 'node', lockfiles: ['package-lock.json', 'npm-shrinkwrap.json'] },
  pnpm: { family: 'node', lockfiles: ['pnpm-lock.yaml'] },
  yarn: { family: 'node', lockfiles: ['yarn.lock'] },
  bun: { family: 'node', lockfiles: ['bun.lock', 'bun.lockb'] },
  poetry: { family: 'python', lockfiles: ['poetry.lock'] },
  uv: { family: 'python', lockfiles: ['uv.lock'] },
  pipenv: { family: 'python', lockfiles: ['Pipfile.lock'] },
  pdm: { family: 'python', lockfiles: ['pdm.lock'] },
};

export const MANAGER_NAMES = Object.keys(MANAGERS);

export const LOCKFILES = Object.values(MANAGERS).flatMap(({ lockfiles }) => lockfiles);

export const familyOf = (manager: string): Family =>
  MANAGERS[manager]?.family ?? (manager === 'pip' ? 'python' : 'node');

/** `pnpm vitest` runs an installed program, so only these and names with a colon are taken for scripts. */
export const isUsualScript = (task: string): boolean =>
  /:|^(?:build|test|lint|dev|start|format|typecheck|check|release|e2e|verify|clean|migrate|seed)$/.test(task);

export const isBuildTask = (task: string): boolean =>
  /^(?:re|pre)?(?:build|compile|bundle)(?:$|[:_-])|:build$/.test(task);

/** A package manager at work on a project. */
export interface ManagerCall {
  manager: string;
  /** `script`: of package.json. `shorthand`: a script or an installed program. `program`: run in the environment. */
  action: 'install' | 'script' | 'shorthand' | 'program';
  /** The script or program; for an install, the verb. */
  task: string;
  /** The words after the task. */
  rest: string[];
  folder: string | null;
}

const words = (list: string): Set<string> => new Set(list.split(' '));

const FOLDER_OPTIONS = words('--prefix -C --dir --cwd --directory --project');
const VALUE_OPTIONS = words(
  '--filter -F --workspace --loglevel --reporter --registry --python --group --extra --package --env-file',
);
const ELSEWHERE = words(
  '-g --global --location=global --location --help -h --version -v -V --dry-run --script --with --no-project --isolated',
);
const INSTALLS = words(
  'install i ci clean-install install-clean add remove rm uninstall update up upgrade dedupe prune sync lock',
);
const NPM_SCRIPTS = words('test t start build');
/** These work whichever manager the project uses. */
const NEUTRAL = words(
  'audit bin cache config create deploy dlx doctor env exec global help import info init licenses link list ll login ' +
    'logout ls npm outdated pack patch pm publish root self-update set setup store unlink version view whoami why x',
);

function parseArguments({ words: [program, ...rest], folder }: Invocation): [string[], string | null] {
  const positional: string[] = [];
  for (let word = rest.shift(); word !== undefined && word !== '--'; word = rest.shift()) {
    const [option = '', inline] = word.split('=');
    if (FOLDER_OPTIONS.has(option)) folder = enterFolder(folder, inline ?? rest.shift());
    else if (VALUE_OPTIONS.has(word) || (word === '-w' && program === 'npm')) rest.shift();
    else if (word === 'workspace' && program === 'yarn') rest.shift();
    else if (!word.startsWith('-')) positional.push(word);
  }
  return [positional, folder];
}

function actionOf(manager: string, verb: string, next: string | undefined): ManagerCall['action'] | null {
  if (INSTALLS.has(verb)) return manager === 'bun' && verb === 'upgrade' ? null : 'install';
  if (verb === 'run' || verb === 'run-script') {
    // Bun and uv also run loose files, in any repository.
    if (next === undefined || /\.(?:[cm]?[jt]sx?|py)$/.test(next)) return null;
    if (familyOf(manager) === 'python') return 'program';
    return manager === 'npm' || manager === 'pnpm' ? 'script' : 'shorthand';
  }
  if (verb === 'shell' && familyOf(manager) === 'python') return 'program';
  if (manager === 'npm') return NPM_SCRIPTS.has(verb) ? 'script' : null;
  const runtime = manager === 'bun' && /^(?:test|build|repl)$|[./]/.test(verb);
  return familyOf(manager) === 'python' || NEUTRAL.has(verb) || runtime ? null : 'shorthand';
}

/** Null for another program, and for a use that leaves the project alone, such as `npm view` or `npm install -g`. */
export function managerCall(invocation: Invocation): ManagerCall | null {
  const manager = basename(invocation.words[0] ?? '').replace(/\.(?:cmd|exe)$/, '');
  const own = invocation.words.join(' ').split(' -- ')[0]?.split(' ') ?? [];
  if (!MANAGER_NAMES.includes(manager) || own.some((word) => ELSEWHERE.has(word))) return null;
  const [[verb = manager === 'yarn' ? 'install' : '', ...rest], folder] = parseArguments(invocation);
  const action = verb ? actionOf(manager, verb, rest[0]) : null;
  if (action === null) return null;
  const task = verb.startsWith('run') ? (rest.shift() ?? '') : verb;
  return { manager, action, task: task === 't' ? 'test' : task, rest, folder };
}

/** The same work, done with another manager. */
export function withManager({ action, task, rest }: ManagerCall, manager: string): string {
  if (action !== 'install') return [manager, 'run', task, ...rest].join(' ');
  if (rest.length === 0) return `${manager} ${manager === 'uv' ? 'sync' : 'install'}`;
  const usesAdd = manager !== 'npm' && manager !== 'pipenv';
  if (/^(?:remove|rm|uninstall)$/.test(task)) return [manager, usesAdd ? 'remove' : 'uninstall', ...rest].join(' ');
  return [manager, /^(?:i|install|add)$/.test(task) ? (usesAdd ? 'add' : 'install') : task, ...rest].join(' ');
}
