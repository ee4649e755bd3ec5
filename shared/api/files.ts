import { z } from 'zod';
import type { Comparison, FileList, Lifeline, Snapshot, Trace } from '#shared/files/results.ts';
import type { ListedFinding } from './findings.ts';
import { method } from './method.ts';

export interface Explanation {
  request: string;
  /** One for each piece of code and each name, those with an outdated source first. */
  traces: Trace[];
  /** Those in force at the request. */
  findings: ListedFinding[];
}

const session = z.string();
/** As recorded, or relative to the project. */
const path = z.string().min(1);
/** The id of a request, or of an event. */
const at = z.string().min(1);

export const filesMethods = {
  /** Every file of which the model held a copy. */
  'files.list': method<FileList>()({ session }),
  /** With today's disk, earlier observations and commits. */
  'files.lifeline': method<Lifeline>()({ session, path }),
  /** Any two versions of a lifeline. */
  'files.compare': method<Comparison>()({ session, path, left: z.string(), right: z.string() }),
  /** What one read, edit, write, attachment or `cat` (its call or its result) gave the model, against today's disk. */
  'files.snapshot': method<Snapshot | null>()({ session, event: z.string() }),
  /** The model's latest copy, by default at the end of the session, against today's disk. */
  'files.diff': method<Snapshot>()({ session, path, at: at.optional() }),
  /** Without `at`: at the last request whose response holds the text, else the last of all. */
  'files.trace': method<Trace>()({ session, text: z.string().min(1), at: at.optional() }),
  /** Traces the code and names of one event, or of a request's whole response. */
  'files.explain': method<Explanation>()({ session, at }),
};
