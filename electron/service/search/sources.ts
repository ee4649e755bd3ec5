import { dirname, join, sep } from 'node:path';
import type { Archive } from '#electron/archive/archive.ts';
import type { ObservationRow } from '#electron/archive/observations.ts';
import type { FrameTimes } from '#electron/archive/skeletons.ts';
import type { Transcript } from '#electron/archive/transcripts.ts';
import { isSearchable, sideFileFilter } from '#electron/ingest/side-files.ts';
import type { CoreContext } from '#electron/service/types.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import type { EventKind } from '#shared/transcript/types.ts';

/** Something to search, with the times that its hits can have. */
interface Searchable {
  /** The session that its hits open in. */
  session: string;
  /** Memory is a project's and a plan nobody's. They borrow the newest session of the project, or of all. */
  owner: 'session' | 'project' | 'none';
  start: number;
  end: number;
  filter(): Uint8Array | undefined;
}

export type SideFileSource = Searchable & { file: ObservationRow; kind: EventKind; frame?: never };

export type SearchSource = SideFileSource | (Searchable & { frame: FrameTimes; transcript: Transcript; file?: never });

/** About 40 MB a GB of transcripts; those beyond this are read from the archive for each search. */
const CACHED_FILTER_BYTES = 512 * 1024 * 1024;

/** All that can be searched, newest first, with the filters kept in memory. */
export class SearchSources {
  readonly #context: CoreContext;
  readonly #filters = new Map<number | string, Uint8Array>();
  #cachedBytes = 0;
  #version = '';
  #sources: SearchSource[] = [];

  constructor(context: CoreContext) {
    this.#context = context;
  }

  current(): SearchSource[] {
    const { archive, configuration } = this.#context;
    const version = `${archive.version()} ${configuration.version}`;
    if (version !== this.#version) {
      this.#sources = [...this.#frames(archive), ...this.#sideFiles(archive)].sort((a, b) => b.end - a.end);
      this.#version = version;
      // A live session's last frame is replaced at each append.
      const live = new Set(this.#sources.map(({ frame, file }) => frame?.id ?? file?.hash));
      for (const [key, { length }] of this.#filters)
        if (!live.has(key) && this.#filters.delete(key)) this.#cachedBytes -= length;
    }
    return this.#sources;
  }

  #cached(key: number | string, read: () => Uint8Array | undefined): Uint8Array | undefined {
    const known = this.#filters.get(key);
    if (known) return known;
    const filter = read();
    if (filter && this.#context.sessions.following && this.#cachedBytes < CACHED_FILTER_BYTES) {
      this.#filters.set(key, filter);
      this.#cachedBytes += filter.length;
    }
    return filter;
  }

  #frames(archive: Archive): SearchSource[] {
    const transcripts = new Map(
      [...this.#context.sessions.catalogue.bySession().values()]
        .flat()
        .map((transcript) => [transcript.id, transcript]),
    );
    return archive.skeletons.times().flatMap((frame) => {
      const transcript = transcripts.get(frame.transcript);
      const filter = (): Uint8Array | undefined => this.#cached(frame.id, () => archive.skeletons.filter(frame.id));
      return transcript
        ? {
            session: transcript.session,
            owner: 'session',
            start: frame.start,
            end: frame.end,
            filter,
            frame,
            transcript,
          }
        : [];
    });
  }

  #sideFiles(archive: Archive): SideFileSource[] {
    const sessions = this.#context.sessions.list();
    const byId = new Map<string | null, SessionSummary>(sessions.map((session) => [session.id, session]));
    const newest = new Map(
      sessions.toReversed().flatMap(({ id, root, file }) => [[root, id] as const, [dirname(file), id] as const]),
    );
    const sourceOf = (root: string, file: ObservationRow): SideFileSource => {
      const filter = (): Uint8Array | undefined => this.#cached(file.hash ?? '', () => sideFileFilter(archive, file));
      const time = Math.floor(file.modified ?? file.firstSeen);
      if (file.session !== null) {
        // A copied file has a new time; its session's times stay true.
        const { started, ended } = byId.get(file.session) ?? {};
        const span = { start: started ?? time, end: ended ?? time };
        return { session: file.session, owner: 'session', kind: 'result', ...span, file, filter };
      }
      const own = newest.get(file.path.slice(0, file.path.lastIndexOf(`${sep}memory${sep}`)));
      const kind = dirname(file.path) === join(root, 'plans') ? 'file' : 'instructions';
      const session = own ?? newest.get(root) ?? '';
      return { session, owner: own ? 'project' : 'none', kind, start: time, end: time, file, filter };
    };
    return this.#context.roots().flatMap((root) =>
      ['projects', 'plans']
        .flatMap((folder) => archive.observations.under(join(root, folder)))
        .filter(isSearchable)
        .map((file) => sourceOf(root, file)),
    );
  }
}
