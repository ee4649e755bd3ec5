import { termsOf } from '#shared/compaction/language/terms.ts';
import { fold } from '#shared/compaction/language/text.ts';
import { inMainConversation, isLater } from '#shared/compaction/links.ts';
import type { Breach } from '#shared/compaction/types.ts';
import type { Session } from '#shared/context/types.ts';
import { fileChange, shellCommand } from '#shared/transcript/file-actions.ts';
import { wasDenied } from '#shared/transcript/loss-records.ts';
import { labelOf } from '#shared/transcript/text.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { banChecks } from './bans.ts';
import type { Check, Deed } from './check.ts';
import { styleChecks } from './style.ts';

type Violation = Pick<Breach, 'offence' | 'lines'> & { call: HistoryEvent };

const LINES_SHOWN = 5;

/** What a call did; nothing if it was refused or failed to write. */
function deedsOf(history: History, call: HistoryEvent): Deed[] {
  if (call.kind === 'command') {
    return call.result && wasDenied(history, call.result) ? [] : [{ type: 'run', script: shellCommand(history, call) }];
  }
  const change = call.result?.failed ? null : fileChange(history, call);
  if (!change) return [];
  const { path } = change;
  if (change.type === 'write') return [{ type: 'write', path, text: change.content, old: new Set() }];
  return change.replacements.map(({ before, after }) => ({
    type: 'write',
    path,
    text: after,
    old: new Set(before.split('\n')),
  }));
}

/** "Now push it" lifts "never push" for that turn; "why did you push?" does not. */
function asksFor(prompt: string, { subject }: Check): boolean {
  const wanted = termsOf(subject).filter(({ sense }) => sense !== 'git');
  const said = termsOf(prompt.replace(/\b(?:why|who|what|how)\b[^.?!\n]*/gi, ''));
  return wanted.length > 0 && wanted.every(({ sense }) => said.some((term) => term.sense === sense && !term.negated));
}

/** The calls that went against a rule while it was in force. `given` are the events that state it. */
export function violationsOf(
  { history, cwd }: Session,
  quote: string,
  given: readonly [HistoryEvent, ...HistoryEvent[]],
  revoked: HistoryEvent | null,
): Violation[] {
  const checks = [...styleChecks(fold(quote)), ...banChecks(fold(quote), cwd)];
  if (checks.length === 0) return [];
  const prompts = new Map(
    history.events
      .filter(({ kind, agent }) => kind === 'prompt' && agent === null)
      .map((prompt) => [prompt.turn, prompt]),
  );
  const isExcused = (call: HistoryEvent, check: Check): boolean => {
    const prompt = prompts.get(inMainConversation(history, call).turn);
    return prompt !== undefined && !given.includes(prompt) && asksFor(history.text(prompt), check);
  };

  return history.events.flatMap((call) => {
    const acts = (call.kind === 'command' || call.kind === 'edit' || call.kind === 'write') && !call.abandoned;
    if (!acts || !isLater(history, call, given[0]) || (revoked && isLater(history, call, revoked))) return [];
    for (const deed of deedsOf(history, call)) {
      for (const check of checks) {
        const found = check.test(deed);
        if (!found || isExcused(call, check)) continue;
        const text = (deed.type === 'run' ? deed.script : deed.text).split('\n');
        const show = (line: string): string => (/^\s*/.exec(line)?.[0] ?? '') + labelOf(line.trimStart());
        const lines = found.lines
          .slice(0, LINES_SHOWN)
          .map((number) => ({ number, text: show(text[number - 1] ?? '') }));
        return { call, offence: found.offence, lines };
      }
    }
    return [];
  });
}
