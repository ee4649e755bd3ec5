import { basename } from 'pathe';
import { type Invocation, invocations } from '#shared/transcript/shell.ts';
import { familyOf, managerCall, withManager } from './managers.ts';
import { recipeCall } from './recipes.ts';
import { describeSignals, isInside, toolchainAt } from './toolchain.ts';
import type { Tree } from './tree.ts';
import { type ReachedCall, reachedCalls, scriptStarted } from './wrappers.ts';

/** Opens every refusal, so that one can be recognised in a transcript. */
export const GATE_PREFIX = 'Afterimage blocked this command';

/** The checkout that holds an absolute folder, and the folder's place in it. */
type FindCheckout = (folder: string) => { tree: Tree; folder: string } | null;

const BUILD_TASK = /^(?:re|pre)?(?:build|compile|bundle)(?:$|[:_-])|:build$/;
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
  if (calls.some(({ task }) => BUILD_TASK.test(task))) return true;
  if (BUILD_TASK.test(recipeCall(command)?.target ?? basename(scriptStarted(command) ?? '', '.sh'))) return true;
  const tool = command.words.slice(0, 3).findIndex((word) => BUILD_TOOLS.has(basename(word)));
  const started = tool === 0 || (tool > 0 && /^(?:p?npx|bunx|p?npm|yarn|bun)$/.test(command.words[0] ?? ''));
  return started && command.words.slice(tool + 1).some((word) => BUILD_TASK.test(word));
}

function wrongManager(tree: Tree, calls: readonly ReachedCall[]): string | null {
  const judged = calls.map((call) => ({ call, ...toolchainAt(tree, call.folder ?? '.', familyOf(call.manager)) }));
  const [first] = judged;
  // A wrapper that also knows the right manager is choosing between them.
  if (!first?.manager || judged.some(({ call, manager }) => manager === null || manager === call.manager)) return null;
  const { call, manager, signals } = first;
  const agreeing = signals.filter((signal) => signal.manager === manager);
  const step = call.via.at(-1);
  const runs = step ? `it runs \`${step.text}\` (${step.path}:${step.line}), but ` : '';
  return (
    `${runs}this repository uses ${manager}, not ${call.manager}: ${describeSignals(tree, agreeing)}. ` +
    `Run \`${withManager(call, manager)}\` instead.`
  );
}

function unsettledBuild(tree: Tree, folder: string, calls: readonly ReachedCall[]): string | null {
  const { conflict, signals } = toolchainAt(tree, calls[0]?.folder ?? folder, familyOf(calls[0]?.manager ?? 'npm'));
  if (!conflict) return null;
  return (
    `the repository disagrees with itself about its package manager: ${describeSignals(tree, signals)}. ` +
    'Make them agree, or ask the user which is right, before building.'
  );
}

function refusalOf(command: Invocation, findCheckout: FindCheckout): string | null {
  const direct = managerCall(command);
  const target = direct ? direct.folder : command.folder;
  const place = target === null ? null : findCheckout(target);
  if (!place) return null;
  const { tree, folder } = place;
  const calls = direct
    ? [{ ...direct, folder, via: [] }]
    : reachedCalls(tree, { ...command, folder }).filter((call) => isInside(call.folder));
  return (isBuild(command, calls) ? unsettledBuild(tree, folder, calls) : null) ?? wrongManager(tree, calls);
}

/** Why a Bash call should not run, or null. `cwd` is absolute. */
export function gate(script: string, cwd: string, findCheckout: FindCheckout): string | null {
  for (const command of invocations(script, cwd, true)) {
    const refusal = refusalOf(command, findCheckout);
    if (refusal) return `${GATE_PREFIX}: ${refusal}`;
  }
  return null;
}
