import { basename, dirname } from 'node:path';
import type { ObservationRow } from '#electron/archive/observations.ts';
import type { CoreContext } from '#electron/service/types.ts';
import type { SearchHit, SearchPage } from '#shared/api/search.ts';
import type { Params } from '#shared/api.ts';
import { filterTest } from '#shared/search/filter.ts';
import { matcher, rawPattern } from '#shared/search/match.ts';
import { canonicalPath, pathBelow } from '#shared/transcript/paths.ts';
import { UserError } from '#shared/user-error.ts';
import { type FrameHit, searchFrame, type Term } from './frames.ts';
import type { SearchSource } from './sources.ts';

type Query = Params<'search.page'>;

const PAGE_SIZE = 50;
/** A page returns after this long with what it has, so that results stream and other calls get a turn. */
const PAGE_MS = 35;

/** A place in the order of hits: newest first, then by key. */
type Place = [time: number, key: string];

interface Found {
  hit: SearchHit;
  path: string | undefined;
  place: Place;
}

const compare = (a: Place, b: Place): number => b[0] - a[0] || (a[1] < b[1] ? -1 : Number(a[1] > b[1]));

export const pathMatches = (path: string | undefined, part: string): boolean =>
  path !== undefined &&
  canonicalPath(path).toLowerCase().includes(part.replaceAll('\\', '/').normalize('NFC').toLowerCase());

function parseCursor(cursor: string | undefined): Place {
  if (cursor === undefined) return [Number.POSITIVE_INFINITY, ''];
  const [, time, key = ''] = /^(-?[\d.]+) (.*)$/s.exec(cursor) ?? [];
  if (time === undefined) throw new UserError('That is not the cursor of a search.');
  return [Number(time), key];
}

function sessionsToSearch({ sessions }: CoreContext, { session, project, model }: Query): Set<string> | null {
  if (session === undefined && project === undefined && model === undefined) return null;
  const groups = sessions.catalogue.bySession();
  const used = (id: string): string[] =>
    (groups.get(id) ?? []).flatMap((transcript) => sessions.catalogue.digest(transcript).models ?? []);
  const chosen = sessions
    .list()
    .filter(
      (summary) =>
        (session === undefined || summary.id === session) &&
        (project === undefined ||
          pathBelow(project, summary.project) === '' ||
          summary.project.split(/[\\/]/).at(-1) === project) &&
        (model === undefined || used(summary.id).some((name) => name.toLowerCase().includes(model.toLowerCase()))),
    );
  return new Set(chosen.map(({ id }) => id));
}

/** A queued prompt may have a record of its own, and a rewritten record has another id: the session knows. */
function confirm({ sessions }: CoreContext, { uncertain, path, ...hit }: FrameHit, term: Term): Found[] {
  const found = (event: string, source: SearchHit['source']): Found[] => [
    { hit: { ...hit, event, source }, path, place: [hit.time, event] },
  ];
  if (!uncertain) return found(hit.event, hit.source);
  const { history } = sessions.open(hit.session);
  const record = hit.event.slice(0, hit.event.lastIndexOf(':'));
  const versions = history.events.filter(({ id, source }) =>
    source.revision ? id.startsWith(record) : id === hit.event,
  );
  const event = versions.find((version) => version.kind !== 'bookkeeping' && term.find(history.text(version)));
  return event ? found(event.id, event.source) : [];
}

function searchSideFile(
  { archive, sessions }: CoreContext,
  file: ObservationRow,
  { session, end: time }: SearchSource,
  term: Term,
): Found[] {
  const text = archive.observations.text(file) ?? '';
  const found = term.find(text);
  if (!found) return [];
  const line = text.slice(0, text.indexOf(found.snippet.slice(...found.match))).split('\n').length;
  const hit: SearchHit = {
    session,
    event: null,
    kind: 'instructions',
    time,
    source: { file: file.path, line },
    ...found,
  };
  const place: Place = [time, `${file.path} ${file.hash}`];
  if (file.session === null)
    return [{ hit: basename(dirname(file.path)) === 'plans' ? { ...hit, kind: 'file' } : hit, path: file.path, place }];
  const history = sessions.catalogue.find(session) && sessions.open(session).history;
  const result = history?.events.find(
    (event) =>
      event.kind === 'result' &&
      event.label.startsWith('<persisted-output>') &&
      history.text(event).includes(basename(file.path)),
  );
  // A match within the preview is found in the transcript.
  if (result && term.find(history?.text(result) ?? '')) return [];
  return [{ hit: { ...hit, kind: 'result', event: result?.id ?? null }, path: result?.path, place }];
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
  const sessions = sessionsToSearch(context, query);
  const mayHold = filterTest(text);
  const term: Term = { find: matcher(text), raw: rawPattern(text) };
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
    if (source.start > Math.min(after[0], until) || source.end < since || sessions?.has(source.session) === false)
      continue;
    const filter = source.filter();
    if (filter && !mayHold(filter)) continue;
    const stillPending = pending.filter((time) => time <= source.end);
    final += pending.length - stillPending.length;
    pending = stillPending;
    if (final > limit || (source.end + 1 < after[0] && performance.now() > deadline)) {
      unreadFrom = source.end;
      break;
    }
    const hits = source.frame
      ? searchFrame(context.archive, source.transcript, source.frame, term).flatMap((hit) =>
          confirm(context, hit, term),
        )
      : searchSideFile(context, source.file, source, term);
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
