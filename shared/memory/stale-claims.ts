import { basename, dirname, join } from 'pathe';
import { asObject } from '#shared/transcript/json.ts';
import { pathBelow } from '#shared/transcript/paths.ts';
import { commandsIn, defersToRepository, managersNamed, managersPrescribed } from './claims.ts';
import { type Clause, isDirective } from './clauses.ts';
import { familyOf, isUsualScript, LOCKFILES, type ManagerCall, managerCall } from './managers.ts';
import { hasExtension, type PathClaim, pathsIn } from './path-claims.ts';
import { type RecipeCall, readRecipes, recipeCall, runnerFiles } from './recipes.ts';
import { mentionsElsewhere } from './scope.ts';
import { parseJsonObject, type Toolchain, toolchainAt } from './toolchain.ts';
import { type Checkout, isInside, lineOf } from './tree.ts';
import type { Citation, Problem } from './types.ts';
import { dependenciesOf } from './workspaces.ts';
import { reachedCalls } from './wrappers.ts';

/** What is wrong with one clause. Clauses with the same `subject` make one problem. */
export interface Fault extends Pick<Problem, 'severity' | 'against' | 'managers' | 'script'> {
  subject: string;
  /** Follows the note's name in the title. */
  predicate: string;
}

const filesNamed = (checkout: Checkout, names: readonly string[]): string[] =>
  checkout.files().paths.filter((path) => names.includes(basename(path)));

/** The projects that a clause may be about: those whose folder it names, the top, or all if the top is none. */
function toolchainsMeant(checkout: Checkout, clause: Clause, manager: string, folder: string): Toolchain[] {
  const family = familyOf(manager);
  const own = toolchainAt(checkout, folder, family);
  if (own.manager === manager) return [own];
  const words = new Set(`${clause.context} ${clause.line.text}`.toLowerCase().match(/[\w-]+/g));
  const others = filesNamed(checkout, LOCKFILES)
    .map((lockfile) => dirname(lockfile))
    .filter((other) => own.signals.length === 0 || words.has(basename(other).toLowerCase()));
  return [own, ...others.map((other) => toolchainAt(checkout, other, family))].filter(({ signals }) => signals.length);
}

/** Whether the rest of the note shows that it knows better, as when it explains what the wrong manager would do. */
export function isDisowned(clause: Clause, note: readonly Clause[], named: string, actual: string): boolean {
  const names = (other: Clause, manager: string): boolean =>
    managersNamed(other.text.replace(/\bfrom \S+(?= to )/, '')).includes(manager);
  if (note.some(defersToRepository)) return true;
  if (clause.sentence.some((other) => other.stance === 'for' && names(other, actual))) return true;
  const knowsBetter = note.some((other) => other.stance === 'for' && names(other, actual));
  const forbids = note.some((other) => other.stance === 'against' && names(other, named));
  return knowsBetter && (forbids || !isDirective(clause));
}

function managerFaults(checkout: Checkout, clause: Clause, note: readonly Clause[]): Fault[] {
  const wrapped = commandsIn(clause).flatMap((command) => {
    const calls = managerCall(command) || !isInside(command.folder) ? [] : reachedCalls(checkout, command);
    return new Set(calls.map(({ manager }) => manager)).size === 1 ? calls.slice(0, 1) : [];
  });
  const direct = managersPrescribed(clause).map((call) => ({ ...call, via: [] as Citation[] }));
  return [...direct, ...wrapped].flatMap(({ manager: named, folder, via }): Fault[] => {
    if (named === 'pip' && checkout.has('requirements.txt')) return [];
    const meant = isInside(folder) ? toolchainsMeant(checkout, clause, named, folder) : [];
    const toolchain = meant.find(({ manager }) => manager === named) ?? meant[0];
    if (!toolchain?.manager) return [];
    const holds = toolchain.manager === named;
    const contrary = toolchain.signals.filter(({ manager, role }) =>
      holds ? role === 'ci' && manager !== named : manager === toolchain.manager,
    );
    const actual = contrary[0]?.manager;
    if (actual === undefined || isDisowned(clause, note, named, actual)) return [];
    const says = via.length > 0 ? `names a command that runs ${named}` : `says to use ${named}`;
    return [
      {
        subject: `manager:${named}`,
        severity: holds ? 'note' : 'warning',
        predicate: `${says}, but ${holds ? 'CI' : 'the repository'} uses ${actual}`,
        against: [...via, ...contrary.flatMap(({ citations }) => citations)],
        managers: { named, actual },
      },
    ];
  });
}

const NO_SCRIPT = /^(?:env|script|script-?name|name|command|cmd|task|foo|xxx|xyz)$/i;

function missingScript(checkout: Checkout, { manager, action, task, folder }: ManagerCall): Fault[] {
  const isScript = action === 'script' || (action === 'shorthand' && isUsualScript(task));
  if (!isScript || NO_SCRIPT.test(task) || !/^\w[\w:.-]*\w$/.test(task) || !isInside(folder)) return [];
  const scriptsOf = (file: string): string[] => Object.keys(asObject(parseJsonObject(checkout.read(file)).scripts));
  const own = join(folder, 'package.json');
  const text = checkout.read(own);
  if (text === null || Object.keys(parseJsonObject(text)).length === 0 || scriptsOf(own).includes(task)) return [];
  if (filesNamed(checkout, ['package.json']).some((file) => scriptsOf(file).includes(task))) return [];
  const against = {
    path: join(checkout.path, own),
    line: lineOf(text, /"scripts"/)?.line ?? null,
    text: `its scripts are: ${scriptsOf(own).join(', ') || 'none'}`,
  };
  const predicate = `says to run \`${manager} run ${task}\`, but package.json has no such script`;
  return [{ subject: `script:${task}`, severity: 'warning', predicate, against: [against], script: task }];
}

function missingRecipe(checkout: Checkout, { runner, target, folder }: RecipeCall): Fault[] {
  if (target === null || !/^(?!(?:it|do|sure|the|this)$)[\w-]+$/.test(target) || !isInside(folder)) return [];
  const own = readRecipes(checkout, runner, folder);
  if (own?.open || own?.byName.has(target) || (!own && !checkout.files().complete)) return [];
  const others = filesNamed(checkout, runnerFiles(runner)).map((file) => readRecipes(checkout, runner, dirname(file)));
  if (others.some((other) => other?.open || other?.byName.has(target))) return [];
  // CMake and Autotools write the Makefile.
  if (!own && filesNamed(checkout, ['CMakeLists.txt', 'Makefile.am', 'Makefile.in', 'configure']).length > 0) return [];
  const file = own?.file ?? (runner === 'make' ? 'Makefile' : 'justfile');
  const text = own ? `its targets are: ${[...own.byName.keys()].join(', ') || 'none'}` : 'does not exist';
  return [
    {
      subject: `${runner}:${target}`,
      severity: 'warning',
      predicate: `says to run \`${runner} ${target}\`, but ${own ? `${file} has no such target` : `there is no ${file}`}`,
      against: [{ path: join(checkout.path, file), line: null, text }],
      script: target,
    },
  ];
}

const NOT_CHECKED_IN =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|tmp|logs?|\.git|\.next|\.?venv|\.env[\w.]*|memory|plans|\.?worktrees)(?:\/|$)|\.local\.|\.(?:db|sqlite3?|log|pem|key|pid|zip)$/;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|php|c|h|cpp|cs|vue|svelte|s?css|html|sh|sql|md|txt|json|ya?ml|toml|prisma|proto|graphql|tf)$/;

/** Whether a path whose top folder is not here was meant for this repository, and is no route, module or other project. */
function isOurs(checkout: Checkout, { path, located }: PathClaim, hasMoved: boolean): boolean {
  const [top = ''] = path.split('/');
  if (checkout.has(`node_modules/${top}`) || dependenciesOf(checkout, '.').includes(top)) return false;
  if (hasExtension(path)) return SOURCE.test(path) && (located || hasMoved);
  return located && /^(?:\w.*\/.+|src|lib|app|tests?|scripts|docs|packages)\/$/.test(path) && !/\bv\d+\//.test(path);
}

function missingPath(checkout: Checkout, claim: PathClaim, note: readonly Clause[]): Fault[] {
  const below = pathBelow(checkout.path, claim.path);
  const path = join(below ?? claim.path).replace(/\/$/, '');
  if (!isInside(path) || checkout.has(path) || NOT_CHECKED_IN.test(path) || checkout.ignores(path)) return [];
  // `store.Client` in a folder `store` is a name in the code.
  if (path.includes('/') && checkout.list(path.replace(/\.\w+$/, '')).length > 0) return [];
  const { paths, complete } = checkout.files();
  // Notes often give a path from inside a package, or a module without its extension.
  if (paths.some((file) => `/${file}/`.includes(`/${path}/`) || `/${file}`.includes(`/${path}.`))) return [];
  const namesakes = paths.filter((file) => basename(file) === basename(path));
  const anchored = below !== null || (path.includes('/') && checkout.has(path.split('/')[0] ?? ''));
  const isPlain = hasExtension(path) || claim.path.endsWith('/');
  const holds = anchored ? isPlain || claim.located : complete && isOurs(checkout, claim, namesakes.length === 1);
  // A note about another place may still point to this one, but then to a folder that is here.
  if (!holds || (mentionsElsewhere(checkout, note) && !(anchored && claim.located && checkout.has(dirname(path)))))
    return [];
  const text = namesakes.length === 1 ? `does not exist; there is a ${namesakes[0]}` : 'does not exist';
  return [
    {
      subject: `path:${path}`,
      severity: isPlain ? 'warning' : 'note',
      predicate: `refers to ${path}, which is not in the repository`,
      against: [{ path: join(checkout.path, path), line: null, text }],
    },
  ];
}

/** What a clause relies on that no longer holds in a checkout. `note` is every clause of the same note. */
export function workspaceFaults(checkout: Checkout, clause: Clause, note: readonly Clause[]): Fault[] {
  if (clause.stance !== 'for') return [];
  const commandFaults = commandsIn(clause).flatMap((command) => {
    if (command.words.includes('--if-present')) return [];
    const [script, recipe] = [managerCall(command), recipeCall(command)];
    return script ? missingScript(checkout, script) : recipe ? missingRecipe(checkout, recipe) : [];
  });
  return [
    ...managerFaults(checkout, clause, note),
    ...commandFaults,
    ...pathsIn(clause).flatMap((claim) => missingPath(checkout, claim, note)),
  ];
}
