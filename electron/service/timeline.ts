import type { EventBody, timelineMethods } from '#shared/api/timeline.ts';
import type { Session } from '#shared/context/types.ts';
import { neighbouringTurn, placeOf } from '#shared/timeline/layout.ts';
import { changedLines, eventInfo, rowOf } from '#shared/timeline/rows.ts';
import { imagesOf } from '#shared/transcript/images.ts';
import { spillPath } from '#shared/transcript/spill.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { UserError } from '#shared/user-error.ts';
import { layoutOf } from './timeline/layouts.ts';
import type { Handlers, ServiceContext } from './types.ts';

function find({ sessions }: ServiceContext, params: { session: string; event: string }): [Session, HistoryEvent] {
  const session = sessions.open(params.session);
  const event = session.history.event(params.event);
  if (!event) throw new UserError(`This session has no event ${params.event}.`);
  return [session, event];
}

function bodyOf(session: Session, event: HistoryEvent): EventBody {
  const { history } = session;
  const text = history.text(event);
  const spill = spillPath(text);
  return {
    event: eventInfo(event),
    text,
    pictures: imagesOf(history, event),
    spilled: spill ? session.sideFile(spill) : null,
  };
}

export const handlers: Handlers<typeof timelineMethods> = {
  async 'timeline.rows'({ sessions }, { session: id, shape, offset: wanted, limit }, signal) {
    const session = sessions.open(id);
    const { outline, slots } = await layoutOf(session, shape, signal);
    const offset = wanted < slots.length ? wanted : Math.max(0, slots.length - limit);
    const rows = slots.slice(offset, offset + limit).map((slot) => rowOf(session, slot, shape));
    return { total: slots.length, offset, rows, counts: outline.counts };
  },

  async 'timeline.place'({ sessions }, { session: id, shape, event, request }, signal) {
    const session = sessions.open(id);
    const { history } = session;
    const target = event === undefined ? history.responses.get(request ?? '')?.events[0] : history.event(event);
    const { outline, slots } = await layoutOf(session, shape, signal);
    return target ? placeOf(outline, slots, target) : null;
  },

  async 'timeline.turn'({ sessions }, { session, shape, from, direction }, signal) {
    return neighbouringTurn((await layoutOf(sessions.open(session), shape, signal)).slots, from, direction);
  },

  'timeline.event'(context, params) {
    const [session, event] = find(context, params);
    const partner = event.result ?? event.call;
    return {
      ...bodyOf(session, event),
      diff: changedLines(session.history, event.call ?? event, Number.POSITIVE_INFINITY),
      model: session.history.responses.get(event.response ?? '')?.model ?? null,
      partner: partner ? bodyOf(session, partner) : null,
    };
  },

  'timeline.line'(context, params) {
    const [{ history }, event] = find(context, params);
    return history.line(event);
  },

  'timeline.request'(context, params) {
    const [session, event] = find(context, params);
    return session.replay.requestAt(event)?.id ?? null;
  },
};
