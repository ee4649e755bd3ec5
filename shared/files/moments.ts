import type { ModelRequest, Session } from '#shared/context/types.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import type { Moment } from './results.ts';
import { type HeldVersion, isWritten, type Version } from './versions.ts';

export function momentOfEvent({ replay }: Session, event: HistoryEvent): Moment {
  const request = replay.requestAt(event);
  const last = request?.response.events.at(-1);
  const nothingFollows = !request || !last || (event.response !== request.id && last.index < event.index);
  const position = request ? request.index + (nothingFollows ? 1 : 0) : 0;
  return { time: event.time, position, request: request?.id ?? null, event: event.id, source: event.source };
}

export function momentOf(session: Session, { event, origin, time }: Version): Moment {
  if (event && origin !== 'backup') return momentOfEvent(session, event);
  const { requests } = session.replay;
  let [position, end] = [0, requests.length];
  while (position < end) {
    const middle = (position + end) >> 1;
    if ((requests[middle]?.response.events[0]?.time ?? 0) < (time ?? 0)) position = middle + 1;
    else end = middle;
  }
  const next = requests[position];
  return { time, position, request: next?.id ?? null, event: event?.id ?? null, source: event?.source ?? null };
}

/** The event in which the text of a version travels: for the model's own changes, the call. */
export const carrierOf = (version: HeldVersion): HistoryEvent =>
  (isWritten(version) && version.event.call) || version.event;

const lossesBySession = new WeakMap<Session, ModelRequest[]>();

/** The first request of its conversation that had lost a version. */
export function droppedAt(session: Session, version: HeldVersion): ModelRequest | undefined {
  const { replay } = session;
  const losses = lossesBySession.getOrInsertComputed(session, () =>
    replay.requests.filter(({ transition }) => transition !== 'growth'),
  );
  const { position } = momentOfEvent(session, version.event);
  const carrier = carrierOf(version);
  return losses.find(
    (request) => request.index >= position && request.agent === carrier.agent && !replay.carries(request, carrier),
  );
}
