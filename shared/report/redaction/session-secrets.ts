import { omissionOf } from '#shared/report/omissions.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';
import { envSecrets } from './env-files.ts';
import { isDistinctive } from './known.ts';
import { distinctSecrets, findSecrets } from './redactor.ts';
import { RULES } from './rules.ts';
import type { Secret } from './span.ts';

const TELLTALE =
  /secret|token(?!s)|passw|pass\b|pwd=|identified by|mysql|credential|key["'\]]?\s?[:=]|\w@\w|bearer|\bsk-|gh[pousr]_|AKIA|xox|eyJ|Author:|Git user|密码/gi;

const REACH = 2000;

/** Running every rule over a whole session would take seconds, so they get only the lines that could match. */
function telltaleLines(text: string): string[] {
  if (text.includes('PRIVATE KEY')) return [text];
  const lines: string[] = [];
  TELLTALE.lastIndex = 0;
  for (let match = TELLTALE.exec(text); match; match = TELLTALE.exec(text)) {
    const before = text.slice(Math.max(0, match.index - 200), match.index);
    const [after = ''] = text.slice(match.index, match.index + REACH).split('\n', 1);
    lines.push(before.slice(before.lastIndexOf('\n') + 1) + after);
    TELLTALE.lastIndex = match.index + after.length;
  }
  return lines;
}

const isTemplate = ({ path = '' }: HistoryEvent): boolean => /\.(?:example|sample|template|dist)$/.test(path);

/** Unlike a path in a text, which may be a route, a working directory with `home` in it is someone's home. */
function usersOf(events: readonly HistoryEvent[]): Secret[] {
  const folders = new Set(events.map(({ environment }) => environment.cwd));
  return [...folders]
    .flatMap((cwd) => /^(?:\/(?!src\/|app\/)[^/]+){0,3}?\/home\/([^/]+)/.exec(cwd ?? '')?.[1] ?? [])
    .map((value): Secret => ({ kind: 'user', value }))
    .filter(isDistinctive);
}

function secretsIn(history: History, events: readonly HistoryEvent[]): Secret[] {
  const lines = new Set<string>();
  const fromEnvFiles: Secret[][] = [];
  for (const event of events) {
    const text = history.text(event);
    for (const line of telltaleLines(text)) lines.add(line);
    const mayHoldSettings = /\w=/.test(text) && !isTemplate(event);
    if (mayHoldSettings && omissionOf(history, event) === 'env-file') fromEnvFiles.push(envSecrets(text));
  }
  const found = findSecrets([...lines].join('\n\n'), RULES).filter(isDistinctive);
  return [...found, ...usersOf(events), ...fromEnvFiles.flat()];
}

const scans = new WeakMap<History, { read: Set<HistoryEvent>; secrets: Secret[] }>();

/**
 * What a session shows to be secret. A password that one event assigns can stand bare in another,
 * where no rule would know it. Of a live session, only the new events are read.
 */
export function sessionSecrets(history: History): Secret[] {
  const scan = scans.get(history) ?? { read: new Set(), secrets: [] };
  const unread = history.events.filter(
    (event) => event.chars > 0 && event.kind !== 'bookkeeping' && !scan.read.has(event),
  );
  for (const event of unread) scan.read.add(event);
  scan.secrets = distinctSecrets([...scan.secrets, ...secretsIn(history, unread)]);
  scans.set(history, scan);
  return scan.secrets;
}
