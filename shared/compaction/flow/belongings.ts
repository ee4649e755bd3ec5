import type { Cut } from '#shared/compaction/cuts.ts';
import { sentences, split, squash, whole } from '#shared/compaction/language/text.ts';
import { linkTo } from '#shared/compaction/links.ts';
import { type Belonging, FATES, type Fate, type Topic } from '#shared/compaction/types.ts';
import type { Session } from '#shared/context/types.ts';
import { openTasks, wasDenied } from '#shared/transcript/loss-records.ts';
import { canonicalPath, displayPath } from '#shared/transcript/paths.ts';
import { skillBodies } from '#shared/transcript/startup.ts';
import { labelOf } from '#shared/transcript/text.ts';
import type { Evidence, HistoryEvent } from '#shared/transcript/types.ts';
import type { Aftermath } from './aftermath.ts';
import type { FatedItem } from './fates.ts';

/** An item that comes from an event. */
type Held = FatedItem & { event: HistoryEvent };

interface Scene {
  session: Session;
  cut: Cut;
  aftermath: Aftermath;
  held: Held[];
}

const OUTCOMES: Record<Fate, string> = {
  kept: 'Kept word for word',
  reloaded: 'Sent again',
  summarised: 'Mentioned in the summary',
  gone: 'Nothing left',
};

const REJECTION =
  /\b(?:(?:did ?n[o']t|does ?n[o']t|won't|will not) (?:work|help)|(?:different|another|wrong|simpler) approach|dead end|(?:revert|undo|roll back) (?:that|this|it|the|my)|reverting|instead,? (?:let me|I'll)|(?:let me|I'll) .{3,60} instead)\b|行不通|换[一个种]+(?:思路|方案|方法|办法)|回滚|撤销/i;

const UNDOING_COMMAND = /\bgit (?:revert|restore(?! --staged)|reset --hard|checkout (?:HEAD )?--)\s/;

const entry = (
  topic: Topic,
  name: string,
  event: HistoryEvent,
  fate: Fate,
  evidence: Evidence,
  outcome = OUTCOMES[fate],
): Belonging => ({
  topic,
  name,
  fate,
  outcome,
  evidence,
  at: linkTo(event),
});

/** For what only a summary can carry over. */
function remembered({ cut, aftermath }: Scene, topic: Topic, statement: string, event: HistoryEvent): Belonging {
  if (cut.keeps(event)) return entry(topic, labelOf(statement), event, 'kept', cut.loss.evidence);
  return entry(topic, labelOf(statement), event, aftermath.mentions(statement) ? 'summarised' : 'gone', 'inferred');
}

function fileEntry({ session, aftermath }: Scene, path: string, copies: Held[]): Belonging {
  const best = copies.toReversed().toSorted((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate))[0] as Held;
  const { event, fate, evidence } = best;
  const isInstructions = copies.some((copy) => copy.event.kind === 'instructions');
  const describe = (outcome?: string, as: Fate = fate): Belonging =>
    entry(isInstructions ? 'instructions' : 'files', displayPath(path, session.cwd), event, as, evidence, outcome);
  const content = aftermath.file(path);
  if (typeof content === 'string') {
    const isUnedited = copies.every((copy) => copy.event.kind !== 'edit');
    const seen = new Set(
      copies.flatMap(({ item }) =>
        session.replay
          .text(item)
          .split('\n')
          .map((line) => squash(line.replace(/^\s*\d+[\t→]/, ''))),
      ),
    );
    const differs = isUnedited && content.split('\n').some((line) => !seen.has(squash(line)) && squash(line) !== '');
    return describe(
      differs && event.kind !== 'write' ? 'Content back, with lines it had not seen' : 'Content back',
      'reloaded',
    );
  }
  if (fate === 'kept') return describe(event.kind === 'edit' ? 'Only an edit kept' : undefined);
  if (content === null) return describe('Path only');
  if (fate === 'summarised')
    return describe(aftermath.namesFile(path) ? 'Named in the summary' : 'Not named, but drawn on');
  return describe(isInstructions && fate === 'gone' ? 'Gone until a matching file is read' : undefined);
}

function files(scene: Scene): Belonging[] {
  const copies = scene.held.filter(({ item, event }) => {
    const hasText =
      event.kind === 'result' ? event.call?.kind === 'read' : event.kind !== 'read' && event.kind !== 'reminder';
    return item.path !== undefined && hasText && !event.failed && !event.result?.failed && item.state !== 'cleared';
  });
  return [...Map.groupBy(copies, ({ item }) => canonicalPath(item.path ?? ''))].map(([path, group]) =>
    fileEntry(scene, path, group),
  );
}

function skills({ session, aftermath, held }: Scene): Belonging[] {
  return held.flatMap(({ event, fate, evidence }) => {
    if (event.name === 'skill_listing') return entry('skills', 'The skill listing', event, fate, evidence);
    return skillBodies(session.history, event).map(({ name, text }) => {
      const back = fate === 'kept' ? undefined : aftermath.skill(name);
      if (back === undefined) return entry('skills', name, event, fate === 'reloaded' ? 'gone' : fate, evidence);
      return entry(
        'skills',
        name,
        event,
        'reloaded',
        'recorded',
        back.length < text.length * 0.9 ? 'Sent again, cut short' : undefined,
      );
    });
  });
}

const hooks = ({ held }: Scene): Belonging[] =>
  held
    .filter(({ event }) => event.kind === 'hook')
    .map(({ event, fate, evidence }) => entry('hooks', event.label, event, fate, evidence));

function planAndTasks(scene: Scene): Belonging[] {
  const { session, cut, aftermath, held } = scene;
  const earlier = session.history.events
    .slice(0, cut.event.index)
    .filter(({ agent, abandoned }) => agent === cut.event.agent && !abandoned);
  const tasks = openTasks(session.history, earlier).map(({ text, call }) => {
    const isResent = cut.arrivals.some(
      (event) => event.kind === 'reminder' && session.history.text(event).includes(text),
    );
    return isResent ? entry('plan', text, call, 'reloaded', 'recorded') : remembered(scene, 'plan', text, call);
  });
  const plan = held.findLast(
    ({ event }) =>
      event.name === 'plan_file_reference' ||
      (event.name === 'ExitPlanMode' && event.result?.failed === false) ||
      (event.kind === 'prompt' && event.label.startsWith('Implement the following plan:')),
  );
  if (!plan) return tasks;
  const isBack = plan.fate !== 'kept' && aftermath.arrived('plan_file_reference');
  const evidence = isBack ? 'recorded' : aftermath.isRecorded ? plan.evidence : 'unverified';
  return [entry('plan', 'The plan', plan.event, isBack ? 'reloaded' : plan.fate, evidence), ...tasks];
}

/** The line of an output that says what went wrong. */
function errorLine(output: string): string {
  const lines = output
    .replace(/<\/?tool_use_error>/g, '')
    .split('\n')
    .filter((line) => /\p{L}/u.test(line) && !/^(?:Error: )?Exit code \d+/.test(line));
  return (
    lines.find((line) => /error|fail|cannot|not found|panic|fatal|denied|undefined/i.test(line)) ??
    lines[0] ??
    ''
  ).trim();
}

function errorsAndRejections(scene: Scene): Belonging[] {
  const { history } = scene.session;
  return scene.held.flatMap(({ event, item }): Belonging | Belonging[] => {
    if (event.kind === 'result' && event.failed && item.state !== 'cleared') {
      const call = `${event.name ?? 'Tool'}: ${event.call?.label ?? ''}`;
      if (!wasDenied(history, event))
        return remembered(scene, 'errors', errorLine(history.text(event)) || `${call} failed`, event);
      if (!/user doesn't want/.test(event.label)) return [];
      const said = /the user said:\s*(.+)/i.exec(history.text(event))?.[1];
      return {
        ...remembered(scene, 'rejected', said ?? `rejected ${call}`, event),
        name: labelOf(`You declined ${call}${said ? `: “${said}”` : ''}`),
      };
    }
    if (event.kind === 'command' && UNDOING_COMMAND.test(event.label))
      return remembered(scene, 'rejected', event.label, event);
    if (event.kind !== 'reply' && event.kind !== 'prompt') return [];
    const said = split(whole(history.text(event)), /\n/g)
      .flatMap(sentences)
      .find(({ text }) => REJECTION.test(text));
    return said ? remembered(scene, 'rejected', said.text, event) : [];
  });
}

/** Before they were recorded, the start-up files still loaded, and came back after each compaction. */
function unrecordedInstructions({ session, cut }: Scene): Belonging[] {
  if (cut.loss.number === null || session.history.events.some(({ name }) => name === 'instructions')) return [];
  const outcome = 'Not in this log. Start-up files normally come back; nested ones do not';
  return [
    {
      ...entry('instructions', 'Any CLAUDE.md, rules and memory index', cut.event, 'reloaded', 'unverified', outcome),
      fate: null,
    },
  ];
}

/** What the model knew, topic by topic, worst fate first. A repeat counts once, with its best fate. */
export function belongingsOf(session: Session, cut: Cut, aftermath: Aftermath, items: FatedItem[]): Belonging[] {
  const held = items.flatMap((fated) => (fated.item.event ? { ...fated, event: fated.item.event } : []));
  const scene = { session, cut, aftermath, held };
  const rank = ({ fate }: Belonging): number => (fate ? FATES.indexOf(fate) : -1);
  const worstFirst = [files, skills, unrecordedInstructions, hooks, planAndTasks, errorsAndRejections]
    .flatMap((find) => find(scene))
    .sort((a, b) => rank(b) - rank(a));
  const distinct = new Map(worstFirst.map((found) => [`${found.topic} ${found.name}`, found]));
  return [...distinct.values()].sort((a, b) => rank(b) - rank(a));
}
