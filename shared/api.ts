import { cacheMethods } from './api/cache.ts';
import { compactionMethods } from './api/compaction.ts';
import { contextMethods } from './api/context.ts';
import { demoMethods } from './api/demo.ts';
import { filesMethods } from './api/files.ts';
import { findingsMethods } from './api/findings.ts';
import { memoryMethods } from './api/memory.ts';
import type { ParamsOf, ResultOf } from './api/method.ts';
import { reportMethods } from './api/report.ts';
import { searchMethods } from './api/search.ts';
import { type IndexStatus, sessionsMethods } from './api/sessions.ts';
import { settingsMethods } from './api/settings.ts';
import { timelineMethods } from './api/timeline.ts';

/** Every method, named `feature.verb`. */
export const methods = {
  ...sessionsMethods,
  ...settingsMethods,
  ...findingsMethods,
  ...searchMethods,
  ...timelineMethods,
  ...contextMethods,
  ...filesMethods,
  ...compactionMethods,
  ...memoryMethods,
  ...cacheMethods,
  ...reportMethods,
  ...demoMethods,
};

export type MethodName = keyof typeof methods;

export type Params<Name extends MethodName> = ParamsOf<(typeof methods)[Name]>;

export type Result<Name extends MethodName> = ResultOf<(typeof methods)[Name]>;

/** What the service pushes. */
export type Push =
  | { type: 'status'; status: IndexStatus }
  /** These sessions are new, have grown or were forgotten. */
  | { type: 'sessions'; sessions: string[] }
  /** Stored findings and facts of these sessions changed. */
  | { type: 'findings'; sessions: string[] }
  /** A workspace or memory file that was read has changed. */
  | { type: 'disk'; path: string }
  /** Settings or saved documents of this kind changed. */
  | { type: 'saved'; kind: string };
