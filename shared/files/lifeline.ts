import type { Session } from '#shared/context/types.ts';
import { displayPath } from '#shared/transcript/paths.ts';
import { agrees } from './agreement.ts';
import { chainOf } from './chain.ts';
import { type FileText, isWhole } from './file-text.ts';
import { heldVersions, withEarlierLines } from './lookup.ts';
import { droppedAt, momentOf, momentOfEvent } from './moments.ts';
import { usesOf } from './quotes.ts';
import type { FileRow, FileVersion, Lifeline, StaleSpan, StaleStretch } from './results.ts';
import { type Change, foundByCall, isExact, isText, type TrackedFile, type Version } from './versions.ts';
import { versionLabel } from './wording.ts';

/** Numbers the states that a file went through. Each side keeps its number for as long as its text agrees. */
function revisions({ versions }: TrackedFile): Map<Version, number> {
  const numbers = new Map<Version, number>();
  const recent: { text: FileText; number: number }[] = [];
  let count = 0;
  for (const version of versions) {
    const text = version.content;
    if (!isText(text)) continue;
    const candidates = version.origin === 'edit' && version.side === 'model' ? [] : recent;
    const same = candidates.find(
      (known) => known.text === text || (agrees(text, known.text) && agrees(known.text, text)),
    );
    if (same && isWhole(text)) same.text = text;
    if (!same) recent.unshift({ text, number: ++count });
    // An edit can leave each side with a state of its own, and nothing older comes back but by a revert.
    recent.length = Math.min(recent.length, 2);
    numbers.set(version, same?.number ?? count);
  }
  return numbers;
}

function extentOf({ content }: Version): FileVersion['extent'] {
  if (!isText(content)) return content;
  return isWhole(content) ? 'whole' : 'part';
}

export function describeVersion(session: Session, version: Version, revision: number | null = null): FileVersion {
  const { id, side, origin, evidence, event } = version;
  return {
    ...momentOf(session, version),
    id,
    side,
    origin,
    label: versionLabel(version),
    agent: event?.agent ?? null,
    extent: extentOf(version),
    revision,
    evidence,
    abandoned: event?.abandoned ?? false,
    dropped: (version.side === 'model' ? droppedAt(session, version)?.index : null) ?? null,
  };
}

/** Whether some request of its conversation is known to have come after the change, or the log itself shows it. */
function duringSession(session: Session, { by, copy }: Change): boolean {
  const last = session.replay.requests.findLast(({ agent }) => agent === copy.event.agent);
  if (by.event?.agent === copy.event.agent && by.origin !== 'backup') return true;
  return last !== undefined && momentOf(session, by).position <= last.index;
}

function spanOf(session: Session, change: Change): StaleSpan {
  const { after, by, until, copy } = change;
  const uses = usesOf(session, change);
  const { agent } = copy.event;

  // A subagent's copy ends with the subagent.
  const last = agent === null ? undefined : session.replay.requests.findLast((request) => request.agent === agent);
  return {
    after: momentOf(session, isExact(change) ? by : after).position,
    by: (foundByCall(change) && by.event?.call ? momentOfEvent(session, by.event.call) : momentOf(session, by))
      .position,
    until: until ? momentOf(session, until).position : (last?.index ?? null),
    uses: uses.some(({ certain }) => certain) ? uses.map(({ event }) => momentOfEvent(session, event).position) : [],
  };
}

function stretchOf(session: Session, file: TrackedFile, change: Change): StaleStretch {
  const { copy, after, by, shown, reminder, until } = change;
  const uses = usesOf(session, change);
  return {
    agent: copy.event.agent,
    copy: withEarlierLines(copy).id,
    disk: (shown ?? by).id,
    after: momentOf(session, after),
    by: momentOf(session, by),
    told: reminder && momentOf(session, reminder),
    until: until && momentOf(session, until),
    duringSession: duringSession(session, change),
    uses: uses.map(({ event }) => momentOfEvent(session, event)),
    bounds: { after: (isExact(change) ? by : after).id, by: by.id, until: until?.id ?? null },
    chain: chainOf(session, file, change, uses),
  };
}

/** That a subagent's copy aged after the subagent had finished is of no interest. */
const notable = (session: Session, { changes }: TrackedFile): Change[] =>
  changes.filter((change) => change.copy.event.agent === null || duringSession(session, change));

export function lifelineOf(session: Session, file: TrackedFile): Lifeline {
  const numbers = revisions(file);
  return {
    path: file.key,
    name: displayPath(file.key, session.cwd),
    versions: file.versions.map((version) => describeVersion(session, version, numbers.get(version))),
    stretches: notable(session, file)
      .map((change) => stretchOf(session, file, change))
      .sort((a, b) => a.by.position - b.by.position),
    requests: session.replay.requests.length,
  };
}

export function rowOf(session: Session, file: TrackedFile): FileRow {
  const markOf = (version: Version): FileRow['versions'][number] => {
    const { event, position } = momentOf(session, version);
    return { origin: version.origin, event, position };
  };
  return {
    path: file.key,
    name: displayPath(file.key, session.cwd),
    versions: heldVersions(file).map(markOf),
    spans: notable(session, file)
      // What Claude Code adds to a note as it saves it is not worth a place in the list.
      .filter((change) => duringSession(session, change) && change.by.event !== change.copy.event)
      .map((change) => spanOf(session, change)),
  };
}
