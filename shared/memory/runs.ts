import { basename } from 'pathe';
import { shellCommand } from '#shared/transcript/file-actions.ts';
import { type Invocation, invocations } from '#shared/transcript/shell.ts';
import { wasRefused } from '#shared/transcript/startup.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { GATE_PREFIX } from './gate.ts';

/** A program that the model asked to run. */
export interface Run {
  event: HistoryEvent;
  command: Invocation;
  /** `blocked`: by our own gate. `refused`: by the user or another hook. */
  outcome: 'ran' | 'blocked' | 'refused';
}

function outcomeOf(history: History, call: HistoryEvent): Run['outcome'] {
  if (call.result?.failed && history.text(call.result).slice(0, 1000).includes(GATE_PREFIX)) return 'blocked';
  return wasRefused(history, call) ? 'refused' : 'ran';
}

/** Every run of these programs, in log order. */
export function runsOf(history: History, programs: readonly string[]): Run[] {
  const names = programs.map((program) => basename(program));
  return history.events.flatMap((event) => {
    const script = event.kind === 'command' ? shellCommand(history, event) : '';
    if (!names.some((name) => script.includes(name))) return [];
    return invocations(script, '.', true)
      .filter(({ words: [program = ''] }) => names.includes(basename(program)))
      .map((command) => ({ event, command, outcome: outcomeOf(history, event) }));
  });
}
