import { z } from 'zod';
import type { DiffLine } from '#shared/timeline/line-diff.ts';
import type { EventInfo, Place, RowPage, Shape } from '#shared/timeline/types.ts';
import { EVENT_KINDS } from '#shared/transcript/types.ts';
import { method } from './method.ts';

export type { EventInfo };

export interface EventBody {
  event: EventInfo;
  text: string;
  /** Data URLs. */
  pictures: string[];
  /** The whole of an output too large to send, of which `text` is the preview that the model saw. */
  spilled: string | null;
}

export interface EventDetail extends EventBody {
  diff?: DiffLine[];
  model: string | null;
  /** The other half of a tool call: a call's result, or a result's call. */
  partner: EventBody | null;
}

const session = z.string();
const event = z.string();

const shape: z.ZodType<Shape> = z.object({
  kinds: z.array(z.enum(EVENT_KINDS)).optional(),
  file: z.string().optional(),
  text: z.string().optional(),
  folded: z.boolean().optional(),
  flipped: z.array(z.int()).optional(),
  agents: z.array(z.string()).optional(),
  observed: z
    .array(z.object({ path: z.string(), change: z.enum(['created', 'changed', 'deleted']), time: z.number() }))
    .optional(),
});

export const timelineMethods = {
  /** An offset past the end gives the last rows. */
  'timeline.rows': method<RowPage>()({
    session,
    shape,
    offset: z.int().nonnegative(),
    limit: z.int().positive().max(1000),
  }),
  /** Of an event, or of the first event of a request's response. Null if there is no such thing. */
  'timeline.place': method<Place | null>()({ session, shape, event: event.optional(), request: z.string().optional() }),
  /** The row of the next or previous turn's prompt. */
  'timeline.turn': method<number | null>()({ session, shape, from: z.int(), direction: z.literal([1, -1]) }),
  'timeline.event': method<EventDetail>()({ session, event }),
  /** The event's line, as it stands in the transcript. */
  'timeline.line': method<string>()({ session, event }),
  /** The id of the request that the event belongs to. */
  'timeline.request': method<string | null>()({ session, event }),
};
