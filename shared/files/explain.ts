import type { ModelRequest, Session } from '#shared/context/types.ts';
import type { Finding } from '#shared/findings/finding.ts';
import { fileChange, shellCommand } from '#shared/transcript/file-actions.ts';
import { invocations } from '#shared/transcript/shell.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { namesIn } from './needle.ts';
import { codeBlocks } from './quotes.ts';
import type { Trace } from './results.ts';

const MAX_TERMS = 16;

function termsOfEvent(history: History, event: HistoryEvent): { code: string[]; names: string[] } {
  if (event.kind === 'command') {
    const script = shellCommand(history, event);
    return { code: invocations(script).map(({ words }) => words.join(' ')), names: namesIn(script) };
  }
  const change = fileChange(history, event);
  if (change?.type === 'write') return { code: [change.content], names: namesIn(change.content) };
  if (change) {
    const code = change.replacements.map(({ before }) => before);
    return { code, names: namesIn(change.replacements.map(({ after }) => after).join('\n')) };
  }
  if (event.kind !== 'reply' && event.kind !== 'thinking') return { code: [], names: [] };
  const text = history.text(event);
  const spans = [...text.matchAll(/(?<!`)`([^`\n]{3,})`(?!`)/g)].map((span) => span[1] ?? '');
  return { code: codeBlocks(text), names: [...spans, ...namesIn(text)] };
}

/** The code and the names in what the model wrote: the code first. */
export function termsOf(history: History, events: readonly HistoryEvent[]): string[] {
  const terms = events.map((event) => termsOfEvent(history, event));
  const all = [...terms.flatMap(({ code }) => code), ...terms.flatMap(({ names }) => names)];
  return [...new Set(all.filter((term) => term.trim() !== ''))].slice(0, MAX_TERMS);
}

/** Lower is more suspect. */
export function suspicion({ hits, bestCopy, dropped, verdict }: Trace): number {
  const best = bestCopy ?? hits[0];
  if (best?.misleads) return 0;
  if (best?.freshness === 'outdated') return 1;
  if (dropped.length > 0) return 2;
  return verdict === 'nowhere' ? 4 : 3;
}

/** Whether a finding bears on a request: it arose there, or it arose earlier and its cause had not passed. */
export function inForce(session: Session, request: ModelRequest, finding: Finding): boolean {
  const events = finding.events.flatMap((id) => session.history.event(id) ?? []);
  if (finding.request === request.id || events.some((event) => event.response === request.id)) return true;
  const arose = finding.request === null ? undefined : session.replay.request(finding.request);
  if (!arose || arose.agent !== request.agent || arose.index > request.index) return false;
  if (finding.kind === 'stale-snapshot') return events.some((event) => session.replay.carries(request, event));
  return !['cache-break', 'api-error', 'broken-instruction'].includes(finding.kind);
}
