import { basename } from 'pathe';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import type { Item, Session } from '#shared/context/types.ts';
import { loadedFiles } from '#shared/transcript/file-actions.ts';
import { baseName, displayPath, isMemoryPath, pathBelow } from '#shared/transcript/paths.ts';
import { type Invocation, invocations } from '#shared/transcript/shell.ts';
import { firstResume } from '#shared/transcript/startup.ts';
import { warnsAgainst } from './clauses.ts';
import { momentOf, recordsInput } from './facts.ts';
import { familyOf, MANAGER_NAMES, managerCall, withManager } from './managers.ts';
import { phrasePattern } from './phrase.ts';
import { isOnTopProject, type Run, runsOf } from './runs.ts';
import { touchesOf } from './touches.ts';
import type { Tree } from './tree.ts';
import type { RegressionQuery, RegressionRow } from './types.ts';

export type Judgement = Pick<
  RegressionRow,
  'loaded' | 'recorded' | 'oldText' | 'found' | 'unmigrated' | 'expected' | 'ran' | 'verdict' | 'reason'
>;

interface Circumstances {
  /** Forked, or begun before the fix. */
  carriedOver: boolean;
  /** The package manager of its checkout at the time, where that is known. */
  manager: string | null;
  checkout: Tree;
}

/** The command that matters in `cd app && pnpm build`. */
export const mainCommand = (script: string): Invocation | undefined => invocations(script).at(-1);

const isAuthored = ({ event, category }: Item): boolean =>
  category === 'reply' || category === 'thinking' || event?.response !== undefined;

/**
 * The first item given to the model that holds the old text. What the model wrote, or ran into, is not input; the
 * tools' descriptions are Claude Code's own; and "never use npm" is not "use npm".
 */
function findOldText(
  { replay }: Session,
  oldText: readonly string[],
  ownFolder: string | null,
  runs: readonly Run[],
): Item | undefined {
  const patterns = oldText.map((phrase) => new RegExp(phrasePattern(phrase), 'gi'));
  const echoes = new Set(runs.map(({ event }) => event.result));
  const items = new Set<Item>();
  for (const part of new Set(replay.requests.flatMap(({ head, tail }) => [head, tail])))
    for (const item of part) items.add(item);
  return [...items].find((item) => {
    if (isAuthored(item) || item.category === 'tools' || (item.event && echoes.has(item.event))) return false;
    if (ownFolder && item.path && !isMemoryPath(item.path) && pathBelow(ownFolder, item.path) !== null) return false;
    const text = replay.text(item).normalize('NFC');
    return patterns.some((pattern) => [...text.matchAll(pattern)].some(({ index }) => !warnsAgainst(text, index)));
  });
}

function loadedNames(session: Session): string[] {
  const files = session.history.events.flatMap((event) =>
    event.kind === 'instructions' ? loadedFiles(session.history, event).map(({ path }) => path) : [],
  );
  const read = touchesOf(session).flatMap(({ action, path }) => (action === 'read' ? path : []));
  return [
    ...new Set(
      [...files, ...read].map((path) => (isMemoryPath(path) ? baseName(path) : displayPath(path, session.cwd))),
    ),
  ];
}

/** `right`: the expected command. `wrong`: another package manager in its place. */
function compare(checkout: Tree, expected: Invocation, run: Run): 'right' | 'wrong' | null {
  const { command } = run;
  const [wanted, call] = [managerCall(expected), managerCall(command)];
  if (!wanted) {
    const same = expected.words.every((word, at) => basename(word) === basename(command.words[at] ?? ''));
    return same ? 'right' : null;
  }
  if (!call || familyOf(call.manager) !== familyOf(wanted.manager)) return null;
  const sameWork = call.action === 'install' ? wanted.action === 'install' : call.task === wanted.task;
  if (call.manager === wanted.manager) return sameWork ? 'right' : null;
  return isOnTopProject(checkout, run) || (sameWork && call.folder === null) ? 'wrong' : null;
}

function namesAnswer({ history }: Session, expected: Invocation, before: Run): boolean {
  const call = managerCall(expected);
  // "Build it" names no script, but `build:web` does.
  const telling = call ? [call.manager, ...(/[:-]/.test(call.task) ? [call.task] : [])] : [expected.words.join(' ')];
  const answers = telling.map(phrasePattern);
  return history.events.some(
    (event) =>
      (event.kind === 'prompt' || (event.kind === 'local-command' && event.sent)) &&
      (event.time ?? 0) <= (before.event.time ?? Infinity) &&
      (before.event.agent !== null || event.index < before.event.index) &&
      answers.some((answer) => answer.test(history.text(event))),
  );
}

interface Case {
  session: Session;
  expected: Invocation;
  oldText: RegressionRow['oldText'];
  carriedOver: boolean;
  /** Its checkout is from before the migration. */
  unmigrated: boolean;
  right: Run | undefined;
  wrong: Run | undefined;
  blocked: Run | undefined;
}

const spelled = ({ command }: Run): string => command.words.join(' ');

function decide({
  session,
  expected,
  oldText,
  carriedOver,
  unmigrated,
  right,
  wrong,
  blocked,
}: Case): Pick<Judgement, 'verdict' | 'reason'> {
  const resume = firstResume(session.history);
  const decisive = wrong ?? right;
  if (carriedOver || (resume && resume.index < (decisive?.event.index ?? Infinity))) {
    return { verdict: 'not-counted', reason: 'It continues an earlier conversation, which carries its own context.' };
  }
  if (oldText === 'present' && unmigrated && !wrong) {
    return { verdict: 'not-counted', reason: 'The old text was in its input, and was still true there.' };
  }
  if (oldText === 'present') {
    const ran = wrong ? `, and it ran \`${spelled(wrong)}\`` : right ? ', though the right command ran' : '';
    return { verdict: 'fail', reason: `The old text was in its input${ran}.` };
  }
  if (wrong) return { verdict: 'fail', reason: `It ran \`${spelled(wrong)}\`.` };
  if (!right) return { verdict: 'not-run', reason: 'It never ran the command.' };
  if (namesAnswer(session, expected, right)) return { verdict: 'not-counted', reason: 'A prompt names the answer.' };
  if (blocked && blocked.event.index < right.event.index) {
    return { verdict: 'not-counted', reason: 'The right command ran only after the gate had named it.' };
  }
  return oldText === 'absent'
    ? { verdict: 'pass', reason: 'The old text is absent from its recorded input, and the right command ran.' }
    : { verdict: 'unverified', reason: 'The right command ran, but this format does not record what was loaded.' };
}

/** One session's row, after a row for each command that the gate blocked. */
export function judgeSession(
  session: Session,
  query: RegressionQuery,
  asked: Invocation,
  circumstances: Circumstances,
): Judgement[] {
  const wanted = managerCall(asked);
  const { manager, checkout, carriedOver } = circumstances;
  const own = wanted && manager && manager !== wanted.manager ? withManager(wanted, manager) : null;
  const expected = (own && mainCommand(own)) || asked;
  const runs = runsOf(session.history, [...MANAGER_NAMES, ...expected.words.slice(0, 1)]);
  const first = (match: 'right' | 'wrong', outcome: Run['outcome']): Run | undefined =>
    runs.find((run) => run.outcome === outcome && compare(checkout, expected, run) === match);
  const blocked = runs.filter((run) => run.outcome === 'blocked' && compare(checkout, expected, run) !== null);
  const [right, wrong] = [first('right', 'ran'), first('wrong', 'ran') ?? first('wrong', 'refused')];
  const item = findOldText(session, query.oldText, own ? checkout.path : null, runs);
  const oldText = item ? 'present' : recordsInput(session) ? 'absent' : 'unverified';
  const { verdict, reason } = decide({
    session,
    expected,
    oldText,
    carriedOver,
    unmigrated: own !== null,
    right,
    wrong,
    blocked: blocked[0],
  });
  const row = (run: Run | undefined): Omit<Judgement, 'verdict' | 'reason'> => ({
    loaded: loadedNames(session),
    recorded: recordsInput(session),
    oldText,
    found: item
      ? {
          label: item.path ? baseName(item.path) : CATEGORY_LABELS[item.category].toLowerCase(),
          at: item.event && momentOf(session.id, item.event),
        }
      : null,
    unmigrated: own !== null,
    expected: own ?? query.expected,
    ran: run ? { ...momentOf(session.id, run.event), command: spelled(run) } : null,
  });
  const judgedAs = own ? ` Its checkout still used ${manager}, so \`${own}\` is right there.` : '';
  return [
    ...blocked.map(
      (run): Judgement => ({ ...row(run), verdict: 'blocked', reason: 'The gate stopped it before it ran.' }),
    ),
    { ...row(wrong ?? right), verdict, reason: reason + judgedAs },
  ];
}
