import { z } from 'zod';
import { type Flow, type Ledger, type Loss, type Preview, type Rescue, VERDICTS } from '#shared/compaction/types.ts';
import { method } from './method.ts';

const session = z.string();

export const compactionMethods = {
  /** Every way in which the session lost context, in time order, subagents included. */
  'compaction.list': method<{ losses: Loss[]; previews: Preview[] }>()({ session }),
  /** The id of the last loss up to a request, else the first after it. At the session's end, its last compaction. */
  'compaction.nearest': method<string | null>()({ session, at: z.string().nullable() }),
  /** `id` is a `Loss.id`. */
  'compaction.flow': method<Flow>()({ session, id: z.string() }),
  'compaction.ledger': method<Ledger>()({ session }),
  /** Makes `quote`, a part of the event's text, or else all of it, a standing instruction. Returns its id. */
  'compaction.mark': method<string>()({ session, event: z.string(), quote: z.string().optional() }),
  /** Takes an instruction out of the ledger, or puts it back. */
  'compaction.dismiss': method<null>()({ session, instruction: z.string(), dismissed: z.boolean() }),
  /** A null verdict returns to the computed one. */
  'compaction.overrule': method<null>()({
    session,
    instruction: z.string(),
    compaction: z.string(),
    verdict: z.enum(VERDICTS).nullable(),
  }),
  'compaction.rescue': method<Rescue>()({ session, instruction: z.string() }),
};
