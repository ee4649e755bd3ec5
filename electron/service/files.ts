import type { filesMethods } from '#shared/api/files.ts';
import type { ModelRequest, Session } from '#shared/context/types.ts';
import { compareVersions } from '#shared/files/comparison.ts';
import { inForce, suspicion, termsOf } from '#shared/files/explain.ts';
import { lifelineOf } from '#shared/files/lifeline.ts';
import {
  copyBefore,
  findVersion,
  heldVersions,
  latestCopy,
  resolveFile,
  withEarlierLines,
} from '#shared/files/lookup.ts';
import { squeeze } from '#shared/files/quotes.ts';
import { filesOf } from '#shared/files/session-files.ts';
import { type TraceOptions, traceTexts } from '#shared/files/trace.ts';
import type { HeldVersion, TrackedFile } from '#shared/files/versions.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { UserError } from '#shared/user-error.ts';
import { findRequest } from './context.ts';
import { followFile } from './files/disk.ts';
import { listFiles } from './files/list.ts';
import { snapshot } from './files/snapshot.ts';
import type { Handlers, ServiceContext } from './types.ts';

/** A path may also be given as it is on this machine. */
function namedFile(context: ServiceContext, session: Session, path: string): string {
  const key = resolveFile(session, path);
  const { events } = filesOf(session);
  if (events.has(key)) return key;
  const workspace = context.workspace(context.sessions.summary(session.id));
  return [...events.keys()].find((known) => workspace.locate(known) === path) ?? key;
}

function knownFile(context: ServiceContext, session: Session, path: string): string {
  const key = namedFile(context, session, path);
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
    return followed.getOrInsertComputed(key, () => followFile(context, session, key));
  };
}

function lastResponseWith({ history }: Session, text: string): string | undefined {
  const wanted = squeeze(text);
  return history.events.findLast(
    (event) => event.response !== undefined && !event.abandoned && squeeze(history.text(event)).includes(wanted),
  )?.id;
}

export const handlers: Handlers<typeof filesMethods> = {
  'files.list': (context, { session }) => listFiles(context, context.sessions.open(session)),

  async 'files.lifeline'(context, { session: id, path }) {
    const session = context.sessions.open(id);
    return lifelineOf(session, await followFile(context, session, knownFile(context, session, path)));
  },

  async 'files.compare'(context, { session: id, path, left, right }) {
    const session = context.sessions.open(id);
    const file = await followFile(context, session, knownFile(context, session, path));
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
    return snapshot(context, session, namedFile(context, session, path), (file) => {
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

export { workspaceFindings } from './files/unlogged.ts';
