import type { CoreContext } from '#electron/service/types.ts';
import type { SearchPage } from '#shared/api/search.ts';
import type { Params } from '#shared/api.ts';
import { type Term, termOf } from '#shared/search/match.ts';
import { baseName, canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { UserError } from '#shared/user-error.ts';
import { type FrameHit, searchFrame } from './frames.ts';
import { compare, type Found, parseCursor } from './order.ts';
import { searchSideFile } from './side-files.ts';
import type { SearchSource } from './sources.ts';

type Query = Params<'search.page'>;

const PAGE_SIZE = 50;
/** A page returns after this long with what it has, so that results stream and other calls get a turn. */
const PAGE_MS = 35;

export const pathMatches = (path: string | undefined, part: string): boolean =>
  path !== undefined &&
  canonicalPath(path).toLowerCase().includes(part.replaceAll('\\', '/').normalize('NFC').toLowerCase());

/** The test of the filters that whole sessions pass or fail. */
function scopeOf({ sessions }: CoreContext, { session, project, model }: Query): (source: SearchSource) => boolean {
  if (session === undefined && project === undefined && model === undefined) return () => true;
  const groups = sessions.catalogue.bySession();
  const used = (id: string): string[] =>
    (groups.get(id) ?? []).flatMap((transcript) => sessions.catalogue.digest(transcript).models ?? []);
  const inProject = sessions
    .list()
    .filter(
      (summary) =>
        project === undefined || pathBelow(project, summary.project) === '' || baseName(summary.project) === project,
    );
  if (project !== undefined && inProject.length === 0) throw new UserError(`No session ran in the project ${project}.`);
  const chosen = inProject.filter(
    ({ id }) =>
      (session === undefined || id === session) &&
      (model === undefined || used(id).some((name) => name.toLowerCase().includes(model.toLowerCase()))),
  );
  const ids = new Set(chosen.map(({ id }) => id));
  const byProjectAlone = session === undefined && model === undefined;
  return ({ session: id, owner }) => ids.has(id) && (owner === 'session' || (owner === 'project' && byProjectAlone));
}

/** A queued prompt may have a record of its own, a rewritten record another id, and a result its call in another frame. */
function confirm({ sessions }: CoreContext, found: FrameHit, term: Term, needsPath: boolean): Found[] {
  const { uncertain, callElsewhere, path, ...hit } = found;
  if (!uncertain && !(callElsewhere && needsPath)) return [{ hit, path, place: [hit.time, hit.event] }];
  const { history } = sessions.open(hit.session);
  const record = hit.event.slice(0, hit.event.lastIndexOf(':'));
  const versions = history.events.filter(({ id, source }) =>
    source.revision ? id.startsWith(record) : id === hit.event,
  );
  const event = versions.find((version) => version.kind !== 'bookkeeping' && term.find(history.text(version)));
  if (!event) return [];
  return [{ hit: { ...hit, event: event.id, source: event.source }, path: event.path, place: [hit.time, event.id] }];
}

/** Reads sources from the newest on. A hit is final once no unread source can hold a newer one. */
export function searchPage(context: CoreContext, sources: SearchSource[], query: Query): SearchPage {
  const {
    text,
    since = Number.NEGATIVE_INFINITY,
    until = Number.POSITIVE_INFINITY,
    kinds,
    file,
    limit = PAGE_SIZE,
  } = query;
  const after = parseCursor(query.cursor);
  const inScope = scopeOf(context, query);
  const term = termOf(text);
  const wanted = ({ hit, path, place }: Found): boolean =>
    compare(after, place) < 0 &&
    place[0] >= since &&
    place[0] <= until &&
    (!kinds?.length || kinds.includes(hit.kind)) &&
    (file === undefined || pathMatches(path, file));

  const deadline = context.sessions.following ? performance.now() + PAGE_MS : Number.POSITIVE_INFINITY;
  const found = new Map<string, Found>();
  let unreadFrom = Number.NEGATIVE_INFINITY;
  let pending: number[] = [];
  let final = 0;
  for (const source of sources) {
    if (source.start > Math.min(after[0], until) || source.end < since || !inScope(source)) continue;
    const filter = source.filter();
    if (filter && !term.mayBeIn(filter)) continue;
    const stillPending = pending.filter((time) => time <= source.end);
    final += pending.length - stillPending.length;
    pending = stillPending;
    if (final > limit || (source.end + 1 < after[0] && performance.now() > deadline)) {
      unreadFrom = source.end;
      break;
    }
    const hits = source.frame
      ? searchFrame(context.archive, source.transcript, source.frame, term).flatMap((hit) =>
          confirm(context, hit, term, file !== undefined),
        )
      : searchSideFile(context, source, term);
    for (const hit of hits.filter(wanted)) {
      if (found.has(hit.place[1])) continue;
      found.set(hit.place[1], hit);
      pending.push(hit.place[0]);
    }
  }

  const settled = [...found.values()]
    .filter(({ place }) => place[0] > unreadFrom)
    .sort((a, b) => compare(a.place, b.place));
  const page = settled.slice(0, limit);
  const next =
    settled.length > limit ? page.at(-1)?.place : Number.isFinite(unreadFrom) ? [unreadFrom + 0.5, ''] : undefined;
  return { hits: page.map(({ hit }) => hit), cursor: next?.join(' ') ?? null };
}
