import type { Archive } from '#electron/archive/archive.ts';
import type { Documents, Observations } from '#electron/archive/types.ts';
import type { Workspace } from '#electron/workspace/workspace.ts';
import type { ParamsOf, ResultOf } from '#shared/api/method.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { PathMap, Settings } from '#shared/api/settings.ts';
import type { MethodName, Params, Push, Result } from '#shared/api.ts';
import type { Session } from '#shared/context/types.ts';
import type { AnalysisName, FactsOf } from '#shared/findings/analyses.ts';
import type { Finding } from '#shared/findings/finding.ts';
import type { Configuration } from './core/configuration.ts';
import type { Library } from './core/library.ts';

export interface ServiceOptions {
  /** Claude folders. Empty means the default one, and those in the settings. */
  roots: string[];
  /** Where the archive lives; the platform's data folder if absent. */
  data?: string;
  maps: PathMap[];
}

export type Call = <Name extends MethodName>(
  name: Name,
  params: Params<Name>,
  signal?: AbortSignal,
) => Promise<Result<Name>>;

/** What a front holds. `openService(options)` in `service.ts` makes one. */
export interface Service {
  call: Call;
  subscribe(listener: (push: Push) => void): () => void;
  /** Indexes, analyses and watches in the background, until closed. For a window or a browser. */
  follow(): void;
  readonly context: CoreContext;
  close(): Promise<void>;
}

export interface Sessions {
  /** Whether indexing and analysis go on in the background, as for a window. */
  readonly following: boolean;
  /** Those of the current folders, newest first. */
  list(): SessionSummary[];
  /** Throws a `UserError` for an unknown id. */
  summary(id: string): SessionSummary;
  /** Cached, and brought up to what is archived. Its replay is built on first use. */
  open(id: string): Session;
  /** Indexes the folders, or only the session named (an id, a unique prefix or a path), and returns what is then known. */
  refresh(): Promise<SessionSummary[]>;
  refreshOne(reference: string): Promise<SessionSummary>;
  /** Runs the analyses that are out of date, for the sessions named or for all. */
  analyse(ids?: string[]): Promise<void>;
  /** Marks a session's stored findings out of date, as when the user overrules a verdict. */
  invalidate(id: string): void;
  /** Stored facts, for the sessions of `list()` analysed so far. */
  facts<Name extends AnalysisName>(name: Name): Map<string, FactsOf<Name>>;
}

/** What a handler may use. */
export interface ServiceContext {
  /** Absolute paths of the Claude folders in force. */
  roots(): string[];
  settings(): Settings;
  readonly sessions: Sessions;
  readonly observations: Observations;
  /** Writes push `saved`. */
  documents<Value>(kind: string): Documents<Value>;
  /** The disk as a session's recorded paths lead to it; without a session, this machine's. */
  workspace(session?: SessionSummary): Workspace;
  /** Adds a Claude folder, and maps for it, until the service closes. */
  attach(root: string, maps: PathMap[]): Promise<void>;
  readonly dataFolder: string;
  call: Call;
}

/** What the handlers of the archive itself use besides. */
export interface CoreContext extends ServiceContext {
  readonly sessions: Library;
  readonly archive: Archive;
  readonly configuration: Configuration;
  /** Indexes and watches anew in the background, after the folders in force have changed. */
  refollow(): Promise<void>;
  push(push: Push): void;
}

export type Handlers<Methods, Context = ServiceContext> = {
  [Name in keyof Methods]: (
    context: Context,
    params: ParamsOf<Methods[Name]>,
    signal: AbortSignal,
  ) => ResultOf<Methods[Name]> | Promise<ResultOf<Methods[Name]>>;
};

/** Findings that depend on today's disk, computed when asked. With many sessions, work from stored facts. */
export type WorkspaceFindings = (context: ServiceContext, sessions: SessionSummary[]) => Promise<Finding[]>;
