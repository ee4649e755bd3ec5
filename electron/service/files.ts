import { statSync } from 'node:fs';
import type { filesMethods } from '#shared/api/files.ts';
import type { ModelRequest, Session } from '#shared/context/types.ts';
import { staleSnapshots } from '#shared/files/analysis.ts';
import { compareVersions } from '#shared/files/comparison.ts';
import { inForce, suspicion, termsOf } from '#shared/files/explain.ts';
import { lifelineOf, rowOf } from '#shared/files/lifeline.ts';
import {
  copyBefore,
  findVersion,
  heldVersions,
  latestCopy,
  resolveFile,
  withEarlierLines,
} from '#shared/files/lookup.ts';
import { squeeze } from '#shared/files/quotes.ts';
import type { FileList, FileRow } from '#shared/files/results.ts';
import { filesOf } from '#shared/files/session-files.ts';
import { type TraceOptions, traceTexts } from '#shared/files/trace.ts';
import type { HeldVersion, TrackedFile } from '#shared/files/versions.ts';
import type { Finding } from '#shared/findings/finding.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { UserError } from '#shared/user-error.ts';
import { findRequest } from './context.ts';
import { followFile, readFile } from './files/disk.ts';
import { snapshot } from './files/snapshot.ts';
import type { Handlers, ServiceContext, WorkspaceFindings } from './types.ts';

const lists = new WeakMap<Session, FileList>();

const urgency = ({ spans }: FileRow): number =>
  spans.some(({ uses }) => uses.length > 0) ? 2 : Math.min(spans.length, 1);

function listFiles(session: Session): FileList {
  const files = filesOf(session);
  const rows = files
    .trackAll([...files.events.keys()])
    .filter((file) => heldVersions(file).length > 0)
    .map((file) => rowOf(session, file));
  return { requests: session.replay.requests.length, files: rows.sort((a, b) => urgency(b) - urgency(a)) };
}

function knownFile(session: Session, path: string): string {
  const key = resolveFile(session, path);
  if (!filesOf(session).events.has(key)) throw new UserError(`The model held no copy of ${key} in this session.`);
  return key;
}

function requestAt(session: Session, at: string | undefined): ModelRequest {
  const event = at === undefined ? undefined : session.history.event(at);
  return (event && session.replay.requestAt(event)) ?? findRequest(session, at);
}

/** All that the conversation knew of a file just before an event. */
function copyAt(session: Session, file: TrackedFile, event: HistoryEvent): HeldVersion | undefined {
  const copy = copyBefore(file, event, filesOf(session).pointOf(event));
  return copy && withEarlierLines(copy);
}

/** An edit that failed, or a read that gave no text, leaves the model with the copy that it had. */
const copyFrom = (session: Session, file: TrackedFile, event: HistoryEvent): HeldVersion | undefined =>
  heldVersions(file).find((held) => held.event === (event.result ?? event) && held.content !== 'unknown') ??
  copyAt(session, file, event);

function tracker(context: ServiceContext, session: Session): TraceOptions['track'] {
  const followed = new Map<string, Promise<TrackedFile>>();
  return (key) => {
    const file = followed.get(key) ?? followFile(context, session, key);
    followed.set(key, file);
    return file;
  };
}

function lastResponseWith({ history }: Session, text: string): string | undefined {
  const wanted = squeeze(text);
  return history.events.findLast(
    (event) => event.response !== undefined && !event.abandoned && squeeze(history.text(event)).includes(wanted),
  )?.id;
}

export const handlers: Handlers<typeof filesMethods> = {
  'files.list'({ sessions }, { session: id }) {
    const session = sessions.open(id);
    const list = lists.get(session) ?? listFiles(session);
    lists.set(session, list);
    return list;
  },

  async 'files.lifeline'(context, { session: id, path }) {
    const session = context.sessions.open(id);
    return lifelineOf(session, await followFile(context, session, knownFile(session, path)));
  },

  async 'files.compare'(context, { session: id, path, left, right }) {
    const session = context.sessions.open(id);
    const file = await followFile(context, session, knownFile(session, path));
    return compareVersions(session, file, findVersion(file, left), findVersion(file, right));
  },

  'files.snapshot'(context, { session: id, event: eventId }) {
    const session = context.sessions.open(id);
    const event = session.history.event(eventId);
    if (!event) throw new UserError(`Session ${id} has no event "${eventId}".`);
    const key = filesOf(session).keyOf(event) ?? (event.path && resolveFile(session, event.path));
    return key ? snapshot(context, session, key, (file) => copyFrom(session, file, event)) : null;
  },

  'files.diff'(context, { session: id, path, at }) {
    const session = context.sessions.open(id);
    const event = at === undefined ? undefined : session.history.event(at);
    const reply = at === undefined || event ? undefined : findRequest(session, at).response.events[0];
    return snapshot(context, session, resolveFile(session, path), (file) => {
      if (reply) return copyAt(session, file, reply);
      const copy = event ? copyFrom(session, file, event) : latestCopy(file);
      return copy && withEarlierLines(copy);
    });
  },

  async 'files.trace'(context, { session: id, text, at }) {
    const session = context.sessions.open(id);
    const request = requestAt(session, at ?? lastResponseWith(session, text));
    const options = { track: tracker(context, session), limit: 20, lookBack: Number.POSITIVE_INFINITY };
    const [trace] = text.trim() === '' ? [] : await traceTexts(session, request, [text], options);
    if (!trace) throw new UserError('There is no text to trace.');
    return trace;
  },

  async 'files.explain'(context, { session: id, at }) {
    const session = context.sessions.open(id);
    const request = requestAt(session, at);
    const event = session.history.event(at);
    const terms = termsOf(session.history, event ? [event] : request.response.events);
    const traces = await traceTexts(session, request, terms, {
      track: tracker(context, session),
      limit: 3,
      lookBack: 2_000_000,
    });
    const findings = await context.call('findings.list', { session: id });
    return {
      request: request.id,
      traces: traces.sort((a, b) => suspicion(a) - suspicion(b)),
      findings: findings.filter((finding) => inForce(session, request, finding)),
    };
  },
};

function modifiedAt(path: string | null): number {
  try {
    return path === null ? 0 : statSync(path).mtimeMs;
  } catch {
    return 0;
  }
}

/** A change that the log never shows, but that the file's own modification time puts before a reply that quoted it. */
export const workspaceFindings: WorkspaceFindings = async (context, summaries) => {
  const facts = context.sessions.facts('files');
  return summaries.flatMap((summary) => {
    const { lastQuote = 0, lastSeen = [] } = facts.get(summary.id) ?? {};
    const workspace = context.workspace(summary);
    return lastSeen.flatMap(([key, seen]): Finding[] => {
      const path = workspace.locate(key);
      const earlier = path === null ? [] : context.observations.of(path).map(({ modified }) => modified ?? 0);
      if (![modifiedAt(path), ...earlier].some((time) => seen < time && time < lastQuote)) return [];
      const session = context.sessions.open(summary.id);
      const stored = new Set(staleSnapshots(session, filesOf(session).track(key)).map(({ id }) => id));
      return staleSnapshots(session, readFile(context, session, key).file).filter(({ id }) => !stored.has(id));
    });
  });
};
