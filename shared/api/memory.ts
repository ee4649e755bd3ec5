import { z } from 'zod';
import type {
  CommitState,
  LoadedInstructions,
  MemoryOverview,
  NoteHistory,
  NoteOrigin,
  RegressionTable,
  Retirement,
  RetirementPlan,
  UnrecordedChange,
} from '#shared/memory/types.ts';
import { method } from './method.ts';

/** A repository, by one of its sessions or by a folder inside it. */
const repository = { session: z.string().optional(), folder: z.string().optional() };

/** `note` is a note's path, or its name in the memory folder. */
const note = { ...repository, note: z.string().min(1) };

const retirement = {
  ...note,
  /** For a statement that stands in the index itself: its line. */
  line: z.int().positive().optional(),
  /** The wording that takes its place; without one it is taken out. */
  replacement: z.string().trim().min(1).optional(),
};

const review = z.object({
  owner: z.string(),
  scope: z.string(),
  basis: z.array(z.string().min(1)),
  invalidation: z.string(),
  expires: z.iso.date().nullable(),
});

export const memoryMethods = {
  'memory.overview': method<MemoryOverview>()(repository),
  'memory.history': method<NoteHistory>()(note),
  /** The text of one of `memory.history`'s versions; null where it is deleted or unknown. */
  'memory.text': method<string | null>()({ ...note, version: z.string() }),
  /** Without `request`: at the last request of the main conversation. */
  'memory.loaded': method<LoadedInstructions>()({ session: z.string(), request: z.string().optional() }),
  /** The notes that say `text` and had reached the session by `request`, best first. */
  'memory.origins': method<NoteOrigin[]>()({ session: z.string(), request: z.string().optional(), text: z.string() }),
  'memory.unrecordedChanges': method<UnrecordedChange[]>()({ session: z.string() }),
  /** The branch and commit on which a session began. */
  'memory.commit': method<CommitState>()({ session: z.string() }),
  /** Saves the review, taking the basis as it stands now; null removes it. */
  'memory.review': method<null>()({ ...note, review: review.nullable() }),
  'memory.planRetire': method<RetirementPlan>()(retirement),
  'memory.retire': method<Retirement>()({ ...retirement, token: z.string() }),
  'memory.undo': method<null>()({ ...repository, id: z.string() }),
  /** What is left out is taken from the latest retirement. */
  'memory.regress': method<RegressionTable>()({
    ...repository,
    oldText: z.array(z.string().trim().min(1)).optional(),
    expected: z.string().trim().min(1).optional(),
    since: z.number().nullable().optional(),
  }),
};
