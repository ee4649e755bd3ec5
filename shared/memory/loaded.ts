import { dirname, join } from 'pathe';
import picomatch from 'picomatch';
import type { ModelRequest, Session } from '#shared/context/types.ts';
import { type LoadedFile, loadedFiles } from '#shared/transcript/file-actions.ts';
import { isChangeReminder } from '#shared/transcript/file-notices.ts';
import { baseName, displayPath, isMemoryPath, pathBelow } from '#shared/transcript/paths.ts';
import { hookName, isReload, isStartupLoad, ruleGlobs, skillBodies } from '#shared/transcript/startup.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { momentOf, recordsInput } from './facts.ts';
import { isInstructionPath, RELOAD_ADVICE } from './instruction-changes.ts';
import { loadedText, significantLines } from './markdown.ts';
import { recordedIndex, splitIndex } from './memory-index.ts';
import {
  INDEX_NAME,
  type InstructionFile,
  type InstructionKind,
  type LoadedInstruction,
  type LoadedInstructions,
} from './types.ts';

/** Today's disk, as one session's paths lead to it. */
export interface InstructionDisk {
  files: readonly InstructionFile[];
  /** How `files` spells a recorded path. */
  resolve(recorded: string): string;
  /** Undefined where the path cannot be followed. */
  read(path: string): string | null | undefined;
}

type Load = Pick<LoadedInstruction, 'kind' | 'name' | 'path' | 'why' | 'text'> & { event: HistoryEvent };

const STARTUP_REASONS: Partial<Record<InstructionKind, string>> = {
  managed: 'Set by the administrator for every session.',
  user: 'In the Claude folder, so it loads in every project.',
  project: 'At or above the working directory.',
  local: 'Your own file at or above the working directory.',
  agents: 'At or above the working directory, in place of a CLAUDE.md.',
  rule: 'A rule with no paths of its own.',
  import: 'Imported with @.',
  memory: 'The index of auto memory.',
};

function kindOf({ path, scope }: LoadedFile, event: HistoryEvent): InstructionKind {
  if (isMemoryPath(path)) return 'memory';
  if (/[\\/]rules[\\/]/.test(path) && (scope === 'User' || isInstructionPath(path))) return 'rule';
  if (!isInstructionPath(path)) return scope === 'AutoMem' ? 'memory' : 'import';
  if (!isStartupLoad(event)) return 'nested';
  if (baseName(path) === 'AGENTS.md') return 'agents';
  return ({ User: 'user', Local: 'local', Managed: 'managed' } as const)[scope ?? ''] ?? 'project';
}

const nameOf = (path: string, kind: InstructionKind, cwd: string | null): string =>
  kind === 'memory' ? baseName(path) : displayPath(path, cwd).replace(/^(?:\/|\w:).*?(?=[\\/]\.claude[\\/])/, '~');

function fileLoads({ history, cwd }: Session, event: HistoryEvent, trigger: string | undefined): Load[] {
  const files = loadedFiles(history, event);
  const globs = ruleGlobs(history, event);
  const opened = trigger ? displayPath(trigger, cwd) : 'a file';
  return files.map((file) => {
    const kind = kindOf(file, event);
    const parent =
      kind === 'import' &&
      files.find(({ content }) => content?.match(/@\S+/g)?.some((word) => word.includes(baseName(file.path))));
    let why = parent ? `Imported by ${displayPath(parent.path, cwd)}.` : (STARTUP_REASONS[kind] ?? '');
    if (event.kind === 'file') why = 'Attached, by an @-mention or after a compaction.';
    else if (isReload(history, event)) why = 'Sent again on resume, because it had changed.';
    else if (globs.length > 0) why = `${opened} was opened, which matches ${globs.join(', ')}.`;
    else if (!isStartupLoad(event))
      why = kind === 'memory' ? 'Recalled for this prompt.' : `${opened} was opened, in or below its folder.`;
    return { event, kind, name: nameOf(file.path, kind, cwd), path: file.path, why, text: file.content };
  });
}

function loadsAt(session: Session, event: HistoryEvent, trigger: string | undefined): Load[] {
  const { history, cwd } = session;
  const { kind, name, path } = event;
  if (kind === 'instructions' || (kind === 'file' && path && isInstructionPath(path))) {
    return fileLoads(session, event, trigger);
  }
  if (name === 'compact_file_reference' && path && isInstructionPath(path)) {
    const why = 'Only its name was sent, after a compaction.';
    return [{ event, kind: 'nested', name: displayPath(path, cwd), path, why, text: null }];
  }
  if (kind === 'hook' && event.sent) {
    const why = 'Added by a hook.';
    return [{ event, kind, name: hookName(history, event), path: null, why, text: history.text(event) }];
  }
  if (name === 'skill_listing') {
    const why = 'The name and description of each skill.';
    return [{ event, kind: 'skill', name: 'Skill listing', path: null, why, text: history.text(event) }];
  }
  const why = name === 'invoked_skills' ? 'Brought back after a compaction.' : 'The skill was invoked.';
  return kind === 'skill' ? skillBodies(history, event).map((skill) => ({ ...skill, event, kind, why })) : [];
}

interface SessionLoads {
  loads: Load[];
  /** Calls that make a nested file or a scoped rule load. */
  opened: HistoryEvent[];
  reminders: HistoryEvent[];
}

function findLoads(session: Session): SessionLoads {
  const result: SessionLoads = { loads: [], opened: [], reminders: [] };
  for (const event of session.history.events) {
    if (event.path && /^(?:read|edit|write)$/.test(event.kind)) result.opened.push(event);
    else if (isChangeReminder(event)) result.reminders.push(event);
    else result.loads.push(...loadsAt(session, event, result.opened.at(-1)?.path));
  }
  return result;
}

const found = new WeakMap<Session, SessionLoads>();

const loadsOf = (session: Session): SessionLoads => found.getOrInsertComputed(session, () => findLoads(session));

const asLoaded = (path: string, text: string): string =>
  baseName(path) === INDEX_NAME ? splitIndex(text).loaded : loadedText(text);

function againstDisk(
  { path, text, kind }: Pick<Load, 'path' | 'text' | 'kind'>,
  disk: InstructionDisk,
): LoadedInstruction['disk'] {
  if (path === null) return null;
  const today = disk.read(disk.resolve(path));
  if (today === undefined) return { status: 'unverified', text: null };
  if (today === null) return { status: 'missing', text: null };
  const now = asLoaded(path, today);
  if (text === null) return { status: 'unverified', text: now };
  const [then, current] = [loadedText(recordedIndex(text).loaded), now].map((side) =>
    significantLines(side).join('\n'),
  );
  if (then === current) return { status: 'same', text: now };
  // A skill's text is filled in with its arguments and the output of its commands.
  const templated = kind === 'skill' && (/\$ARGUMENTS|\$\{|\$\d|!`/.test(now) || then?.startsWith(current ?? ''));
  return { status: templated ? 'unverified' : 'changed', text: now };
}

function recordedEntries(
  session: Session,
  request: ModelRequest,
  carried: Load[],
  disk: InstructionDisk,
): LoadedInstruction[] {
  const hooks = Map.groupBy(
    carried.filter(({ kind }) => kind === 'hook'),
    ({ name }) => name,
  );
  return carried.flatMap(({ event, ...load }, position) => {
    const repeats = load.kind === 'hook' ? (hooks.get(load.name) ?? []) : [];
    if (repeats.length > 0 && repeats.at(-1)?.event !== event) return [];
    const state = againstDisk(load, disk);
    const newer =
      load.path !== null &&
      carried.slice(position + 1).some(({ path, text }) => path === load.path && text !== load.text);
    const reminded = loadsOf(session).reminders.some(
      (reminder) =>
        reminder.path === load.path && reminder.index > event.index && session.replay.carries(request, reminder),
    );
    let remark = repeats.length > 1 ? `This is the latest of ${repeats.length} from this hook in the context.` : null;
    if (newer && load.kind !== 'skill')
      remark = 'A newer copy was loaded later, but the old text stays in context beside it until /clear or /compact.';
    else if (reminded) remark = `It was edited during the session, and the model got only an excerpt. ${RELOAD_ADVICE}`;
    else if (state?.status === 'changed' && load.kind !== 'skill')
      remark = `It has been edited since. ${RELOAD_ADVICE}`;
    const at = { ...momentOf(session.id, event), turn: event.turn };
    return {
      ...load,
      id: `${event.id} ${load.path ?? load.name}`,
      evidence: load.text === null ? 'unverified' : 'recorded',
      at,
      disk: state,
      remark,
    };
  });
}

function isCalledFor(
  { path, kind, globs }: InstructionFile,
  opened: readonly HistoryEvent[],
  cwd: string | null,
): boolean {
  if (kind === 'nested') return opened.some((call) => pathBelow(dirname(path), call.path ?? '') !== null);
  const base = /^(.*)\/\.claude\/rules\//.exec(path)?.[1];
  const matches = picomatch(
    globs.filter(Boolean).flatMap((glob) => [glob, join(glob, '**')]),
    { dot: true },
  );
  return opened.some((call) => [base, cwd].some((top) => matches(pathBelow(top ?? '', call.path ?? '') || '/')));
}

function whyAbsent(
  file: InstructionFile,
  session: Session,
  request: ModelRequest,
  disk: InstructionDisk,
): string | null {
  const { loads, opened } = loadsOf(session);
  const own = loads.filter(
    ({ path, event }) => path && event.agent === request.agent && disk.resolve(path) === file.path,
  );
  const position = request.response.events[0]?.index ?? 0;
  const earlier = own.findLast(({ event }) => event.index < position);
  if (earlier) return `It loaded in turn ${earlier.event.turn}, and a compaction or rewind has since dropped it.`;
  if (own[0]) return `It loads later, in turn ${own[0].event.turn}.`;
  if (file.never) return file.never;
  if (file.kind === 'skill') return 'The skill had not been invoked, so at most its description was listed.';
  const agentType = request.agent === null ? null : (session.history.agents.get(request.agent)?.type ?? '');
  if (agentType === 'Explore' || agentType === 'Plan') return `${agentType} subagents get no instruction files.`;
  if (agentType !== null && file.kind === 'memory') return 'Subagents get no auto memory.';
  if (file.kind !== 'nested' && file.globs.length === 0) {
    return recordsInput(session)
      ? 'It is not among the files recorded at start-up: it was added later, or was switched off.'
      : null;
  }
  const before = opened.filter(({ agent, index }) => agent === request.agent && index < position);
  if (isCalledFor(file, before, session.cwd)) {
    return recordsInput(session)
      ? 'A matching file was opened, but no load is recorded: it may have been added later.'
      : null;
  }
  return file.kind === 'nested'
    ? 'It loads when a file in its folder is read, and none had been.'
    : `It loads when a file that matches ${file.globs.join(', ')} is read, and none had been.`;
}

/** The instructions that one request carried, and the files on disk that it did not. */
export function loadedAt(session: Session, request: ModelRequest, disk: InstructionDisk): LoadedInstructions {
  const carried = loadsOf(session).loads.filter(({ event }) => session.replay.carries(request, event));
  const result: LoadedInstructions = { recorded: recordsInput(session), loaded: [], absent: [] };
  const present = new Set(carried.flatMap(({ path }) => (path === null ? [] : disk.resolve(path))));
  for (const file of disk.files.filter(({ path }) => !present.has(path))) {
    const { kind, path } = file;
    const entry = { kind, path, name: nameOf(path, kind, session.cwd) };
    const why = whyAbsent(file, session, request, disk);
    if (why !== null) result.absent.push({ ...entry, why });
    else {
      result.loaded.push({
        ...entry,
        id: path,
        why: 'It would load as things stand today, but this format does not record whether it did.',
        evidence: 'unverified',
        at: null,
        text: null,
        disk: { status: 'unverified', text: asLoaded(path, file.text) },
        remark: null,
      });
    }
  }
  result.loaded.push(...recordedEntries(session, request, carried, disk));
  return result;
}
