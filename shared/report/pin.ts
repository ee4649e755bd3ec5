import { z } from 'zod';

const session = z.string();
const id = z.string().min(1);

/** Something that a view shows, named well enough to gather it as an exhibit. */
export const pinSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('finding'), session, finding: id }),
  /** `quote` is the text to centre the excerpt on. */
  z.object({ type: z.literal('event'), session, event: id, quote: z.string().optional() }),
  /** Two versions of a file's lifeline; today's disk is `today`. */
  z.object({ type: z.literal('diff'), session, path: id, left: id, right: id }),
  z.object({ type: z.literal('trace'), session, text: id, at: id }),
  /** Two requests. */
  z.object({ type: z.literal('comparison'), session, from: id, to: id }),
  z.object({ type: z.literal('compaction'), session, id }),
  z.object({ type: z.literal('memory'), session, note: id }),
  z.object({
    type: z.literal('regression'),
    session,
    oldText: z.array(id),
    expected: id,
    since: z.number().nullable(),
  }),
  z.object({ type: z.literal('cache-break'), session, request: id }),
]);

export type Pin = z.infer<typeof pinSchema>;

export type PinOf<Type extends Pin['type']> = Extract<Pin, { type: Type }>;
