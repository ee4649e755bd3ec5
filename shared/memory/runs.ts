import { basename, join } from 'pathe';
import { shellCommand } from '#shared/transcript/file-actions.ts';
import { pathBelow } from '#shared/transcript/paths.ts';
import { type Invocation, invocations } from '#shared/transcript/shell.ts';
import { wasRefused } from '#shared/transcript/startup.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { GATE_PREFIX } from './gate.ts';
import { familyOf, managerCall } from './managers.ts';
import { toolchainAt } from './toolchain.ts';
import type { Tree } from './tree.ts';
import { belongsTo } from './workspaces.ts';

/** A program that the model asked to run. */
export interface Run {
  event: HistoryEvent;
  /** Its folder is as recorded, in full. */
  command: Invocation;
  /** `blocked`: by our own gate. `refused`: by the user or another hook. */
  outcome: 'ran' | 'blocked' | 'refused';
}

function outcomeOf(history: History, call: HistoryEvent): Run['outcome'] {
  if (call.result?.failed && history.text(call.result).slice(0, 1000).includes(GATE_PREFIX)) return 'blocked';
  return wasRefused(history, call) ? 'refused' : 'ran';
}

/** Whether a package manager ran on the project at the top of a checkout, and not on another inside or outside it. */
export function isOnTopProject(checkout: Tree, { command }: Run): boolean {
  const call = managerCall(command);
  const folder = call?.folder ? pathBelow(checkout.path, join(call.folder)) : null;
  if (!call || folder === null) return false;
  // A checkout that is gone can no longer say what its folders were.
  if (folder === '' || !checkout.has('.')) return true;
  return toolchainAt(checkout, folder, familyOf(call.manager)).project === '.' && belongsTo(checkout, '.', folder);
}

/** Every run of these programs, in log order. */
export function runsOf(history: History, programs: readonly string[]): Run[] {
  const names = programs.map((program) => basename(program));
  return history.events.flatMap((event) => {
    const script = event.kind === 'command' ? shellCommand(history, event) : '';
    if (!names.some((name) => script.includes(name))) return [];
    return invocations(script, event.environment.cwd, true)
      .filter(({ words: [program = ''] }) => names.includes(basename(program)))
      .map((command) => ({ event, command, outcome: outcomeOf(history, event) }));
  });
}
