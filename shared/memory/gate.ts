import { basename, join } from 'pathe';
import { asObject } from '#shared/transcript/json.ts';
import { type Invocation, invocations } from '#shared/transcript/shell.ts';
import { familyOf, isBuildTask, isUsualScript, type ManagerCall, managerCall, withManager } from './managers.ts';
import { recipeCall } from './recipes.ts';
import { describeSignals, parseJsonObject, toolchainAt } from './toolchain.ts';
import type { Tree } from './tree.ts';
import { isInside } from './tree.ts';
import { belongsTo, dependenciesOf } from './workspaces.ts';
import { type ReachedCall, reachedCalls, scriptStarted } from './wrappers.ts';

/** Opens every refusal, so that one can be recognised in a transcript. */
export const GATE_PREFIX = 'Afterimage blocked this command';

/** The checkout that holds an absolute folder, and the folder's place in it. */
type FindCheckout = (folder: string) => { tree: Tree; folder: string } | null;

const BUILD_TOOLS = new Set([
  'vite',
  'next',
  'nuxt',
  'astro',
  'turbo',
  'nx',
  'lerna',
  'ng',
  'electron-vite',
  'webpack',
]);

function isBuild(command: Invocation, calls: readonly ReachedCall[]): boolean {
  if (calls.some(({ task }) => isBuildTask(task))) return true;
  if (isBuildTask(recipeCall(command)?.target ?? basename(scriptStarted(command) ?? '', '.sh'))) return true;
  const tool = command.words.slice(0, 3).findIndex((word) => BUILD_TOOLS.has(basename(word)));
  const started = tool === 0 || (tool > 0 && /^(?:p?npx|bunx|p?npm|yarn|bun)$/.test(command.words[0] ?? ''));
  return started && command.words.slice(tool + 1).some((word) => isBuildTask(word));
}

/** `yarn build` and `yarn jest` run something of the project; `yarn explain` and `bun -e …` do not. */
function touchesProject(tree: Tree, { action, task, folder }: ManagerCall): boolean {
  if (action !== 'shorthand' || (/^[\w:-]+$/.test(task) && isUsualScript(task))) return true;
  const { scripts } = parseJsonObject(tree.read(join(folder ?? '.', 'package.json')));
  return Object.hasOwn(asObject(scripts), task) || dependenciesOf(tree, folder ?? '.').includes(task);
}

/** The package manager that a call should have been; null where the repository does not say. */
function rightManager(tree: Tree, call: ManagerCall): string | null {
  const folder = call.folder ?? '.';
  const { manager, project } = toolchainAt(tree, folder, familyOf(call.manager));
  return belongsTo(tree, project, folder) && touchesProject(tree, call) ? manager : null;
}

/** In `pnpm i || npm i`, or an `if` on the lockfile, the wrong manager is only there for other repositories. */
const isFallback = (script: string, wrong: string, right: string): boolean =>
  new RegExp(`\\b${right} `).test(script) &&
  new RegExp(`\\|\\|\\s*${wrong} |\\b(?:if|case) [^]*\\b${wrong} `).test(script);

function wrongManager(tree: Tree, script: string, command: Invocation, calls: readonly ReachedCall[]): string | null {
  const judged = calls.map((call) => ({ call, manager: rightManager(tree, call) }));
  const [first] = judged;
  // A wrapper that also knows the right manager is choosing between them.
  if (!first?.manager || judged.some(({ call, manager }) => manager === null || manager === call.manager)) return null;
  const { call, manager } = first;
  if (isFallback(script, call.manager, manager)) return null;
  const { signals } = toolchainAt(tree, call.folder ?? '.', familyOf(manager));
  const agreeing = signals.filter((signal) => signal.manager === manager);
  const step = call.via.at(-1);
  const runs = step ? `it runs \`${step.text}\` (${step.path}:${step.line}), but ` : '';
  // Options differ between managers, so a command that has some is not translated.
  const hasOptions = / -/.test(step?.text ?? command.words.join(' '));
  const advice = hasOptions ? `Use ${manager}` : `Run \`${withManager(call, manager)}\``;
  return `${runs}this repository uses ${manager}, not ${call.manager}: ${describeSignals(tree, agreeing)}. ${advice} instead.`;
}

function unsettledBuild(tree: Tree, folder: string, calls: readonly ReachedCall[]): string | null {
  const built = calls[0]?.folder ?? folder;
  const { conflict, signals, project } = toolchainAt(tree, built, familyOf(calls[0]?.manager ?? 'npm'));
  if (!conflict || !belongsTo(tree, project, built)) return null;
  return (
    `the repository disagrees with itself about its package manager: ${describeSignals(tree, signals)}. ` +
    'Make them agree, or ask the user which is right, before building.'
  );
}

function refusalOf(script: string, command: Invocation, findCheckout: FindCheckout): string | null {
  const direct = managerCall(command);
  const target = direct ? direct.folder : command.folder;
  const place = target === null ? null : findCheckout(target);
  if (!place) return null;
  const { tree, folder } = place;
  const calls = direct
    ? [{ ...direct, folder, via: [] }]
    : reachedCalls(tree, { ...command, folder }).filter((call) => isInside(call.folder));
  return (
    (isBuild(command, calls) ? unsettledBuild(tree, folder, calls) : null) ?? wrongManager(tree, script, command, calls)
  );
}

/** What follows one of these meets files that are not on disk yet. */
const CHANGES_CHECKOUT =
  /^(?:git (?:(?:checkout|switch) (?!(?:-[bBcC]|--|\.)(?: |$))|stash|bisect|clone|worktree add)|gh pr checkout|use (?:p?npm|yarn)|\w+ pkg (?:set|delete) packageManager|pnpm import)/;

/** Why a Bash call should not run, or null. `cwd` is absolute. */
export function gate(script: string, cwd: string, findCheckout: FindCheckout): string | null {
  for (const command of invocations(script, cwd, true)) {
    if (CHANGES_CHECKOUT.test(command.words.join(' '))) return null;
    const refusal = refusalOf(script, command, findCheckout);
    if (refusal) return `${GATE_PREFIX}: ${refusal}`;
  }
  return null;
}
