/** What a session's records say of how it started, and of the skills and hooks that spoke in it. */

import { asArray, asObject, asString, asStrings } from './json.ts';
import { wasDenied } from './loss-records.ts';
import type { History, HistoryEvent } from './types.ts';

export interface GitStatus {
  commit: string | null;
  /** Files with uncommitted changes. */
  changed: string[];
}

/** The snapshot that Claude Code takes when a conversation starts. */
export function gitStatusAtStart(history: History): GitStatus | null {
  const event = history.events.find(({ name, agent }) => name === 'session_context' && agent === null);
  const status = event && asString(asObject(history.block(event).context).gitStatus);
  if (!status) return null;
  const changes = /^Status:\n([\s\S]*?)(?:\n\n|$(?![\s\S]))/m.exec(status)?.[1] ?? '';
  return {
    commit: /^Recent commits:\n([\da-f]{7,40})\b/m.exec(status)?.[1] ?? null,
    changed: [...changes.matchAll(/^ ?[A-Z?]{1,2} +(.+)$/gm)].map((match) => match[1] ?? ''),
  };
}

export const isStartupLoad = ({ kind, name }: HistoryEvent): boolean =>
  kind === 'instructions' && name === 'instructions';

/** Whether the files are sent again because they differ from the copies already in the conversation. */
export const isReload = (history: History, event: HistoryEvent): boolean =>
  isStartupLoad(event) && history.block(event).changed === true;

/** The first record that shows the session being taken up again after an exit. */
export function firstResume(history: History): HistoryEvent | undefined {
  let version: string | null = null;
  let exited = false;
  return history.events.find((event) => {
    if (event.agent !== null) return false;
    // Claude Code writes its cost totals as it exits.
    exited ||= event.name === 'cost-state' && version !== null;
    if (exited && event.kind === 'prompt') return true;
    version ??= event.environment.version;
    if (event.environment.version !== null && event.environment.version !== version) return true;
    if (event.kind === 'hook') return /^SessionStart:(?:resume|fork)/.test(event.label);
    return isReload(history, event) && history.block(event).reason !== 'compact';
  });
}

/** The globs of a path-scoped rule. */
export const ruleGlobs = (history: History, event: HistoryEvent): string[] =>
  asStrings(asObject(history.block(event).content).globs);

export const hookName = (history: History, event: HistoryEvent): string =>
  asString(history.block(event).hookName ?? history.block(event).hookEvent) ?? 'Hook';

interface SkillBody {
  name: string;
  path: string | null;
  text: string;
}

/** The skills whose text a `skill` event carries; none for the listing. */
export function skillBodies(history: History, event: HistoryEvent): SkillBody[] {
  if (event.kind !== 'skill' || event.name === 'skill_listing') return [];
  const skills =
    event.name === 'invoked_skills'
      ? asArray(history.block(event).skills).map(asObject)
      : [{ content: history.text(event) }];
  return skills.map((skill) => {
    const content = asString(skill.content) ?? '';
    const [heading = '', folder] = /^Base directory for this skill: (.+)\n*/.exec(content) ?? [];
    return {
      name: asString(asObject(skill).name) ?? folder?.split(/[\\/]/).at(-1) ?? event.label,
      path: folder ? `${folder}/SKILL.md` : null,
      text: content.slice(heading.length),
    };
  });
}

/** Whether a call was stopped, by a hook or by the user, before it ran. */
export const wasRefused = (history: History, { result }: HistoryEvent): boolean =>
  result === undefined || wasDenied(history, result);
