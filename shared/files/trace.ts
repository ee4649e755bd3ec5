import type { Category, Item, ModelRequest, Session } from '#shared/context/types.ts';
import { formatCount, formatPercent, plural } from '#shared/format.ts';
import { canonicalPath, displayPath } from '#shared/transcript/paths.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { copyStanding, otherStanding } from './freshness.ts';
import { declares, excerptAround, type Match, match, type Needle, needleOf } from './needle.ts';
import { squeeze } from './quotes.ts';
import type { Trace, TraceHit } from './results.ts';
import { filesOf } from './session-files.ts';
import type { TrackedFile } from './versions.ts';

interface Found extends Match {
  item: Item;
  /** It is the file that the text names, or declares the name that the text is. */
  defines: boolean;
  /** Later is greater. */
  order: number;
}

export interface TraceOptions {
  /** Follows a file with all that is known of the disk. */
  track(key: string): Promise<TrackedFile>;
  /** The most hits to list. */
  limit: number;
  /** How many characters of what has left the context to search, newest first. */
  lookBack: number;
}

const squeezedTexts = new WeakMap<Item, string>();

function squeezedText({ replay }: Session, item: Item): string {
  return squeezedTexts.getOrInsertComputed(item, () => squeeze(replay.text(item)));
}

/** What the model wrote itself may only repeat an earlier source, so sources, and the files it wrote, rank above it. */
function rank({ item }: Found): number {
  if (item.event?.response !== undefined)
    return ['edit', 'write'].includes(item.event.kind) && !item.event.result?.failed ? 2 : 0;
  return (['file', 'instructions', 'memory', 'prompt'] as Category[]).includes(item.category) ? 2 : 1;
}

function search(session: Session, needle: Needle, items: readonly Item[]): Found[] {
  return items
    .flatMap((item, order) => {
      const text = squeezedText(session, item);
      const named =
        item.event?.response === undefined &&
        item.path !== undefined &&
        canonicalPath(item.path).endsWith(`/${needle.text.trim()}`);
      const found = named ? { score: 1, pieces: needle.lines } : match(needle, text);
      return found ? { ...found, item, order, defines: named || declares(needle, text) } : [];
    })
    .sort(
      (a, b) => b.score - a.score || rank(b) - rank(a) || Number(b.defines) - Number(a.defines) || b.order - a.order,
    );
}

/** What earlier requests of the conversation carried and this one does not, oldest first. */
function leftBehind(
  { replay }: Session,
  request: ModelRequest,
  carried: readonly Item[],
  lookBack: number,
): { items: Item[]; complete: boolean } {
  const seen = new Set(carried);
  const items: Item[] = [];
  let budget = lookBack;
  for (let earlier = request.previous; earlier && budget > 0; earlier = earlier.previous) {
    for (const item of earlier.tail.toReversed()) {
      if (seen.has(item) || (item.event && replay.carries(request, item.event))) continue;
      seen.add(item);
      items.push(item);
      budget -= item.event?.chars ?? 0;
    }
  }
  return { items: items.reverse(), complete: budget > 0 };
}

function labelFor({ cwd }: Session, { event, name, path, label, category }: Item): string {
  const place = path && displayPath(canonicalPath(path), cwd).replace(/^(?:[A-Z]:)?\/.+(?=(?:\/[^/]+){2}$)/, '…');
  const subject = place ?? label;
  if (event?.toolUseId) return `${name} ${subject}`;
  return path === undefined && ['prompt', 'reply', 'thinking', 'summary'].includes(category)
    ? `${category.replace(/./, (first) => first.toUpperCase())} “${label}”`
    : subject;
}

async function hitOf(
  session: Session,
  { item, score, pieces }: Found,
  reply: HistoryEvent,
  { track }: TraceOptions,
): Promise<TraceHit> {
  const { event } = item;
  const key = event ? filesOf(session).keyOf(event) : undefined;
  const isCopy = event && key !== undefined && event.kind !== 'read' && event.kind !== 'command';
  const ofCopy = isCopy ? copyStanding(session, await track(key), event, reply, pieces) : null;
  const path = ofCopy ? key : item.path;
  return {
    item: item.id,
    event: event?.id ?? null,
    category: item.category,
    label: labelFor(session, item),
    path: path ?? null,
    score,
    excerpt: excerptAround(session.replay.text(item), pieces),
    ...(ofCopy ?? otherStanding(session, event, item.path, reply)),
    source: item.source,
    time: event?.time ?? null,
  };
}

const bestCopy = (hits: readonly TraceHit[]): TraceHit | null =>
  hits.filter(({ version }) => version !== null).sort((a, b) => b.score - a.score)[0] ?? null;

/** A reply or a summary that only repeats what an outdated copy said is as outdated as the copy. */
function markEchoes(hits: TraceHit[]): TraceHit[] {
  const copies = hits.filter((hit) => hit.version !== null);
  const best = bestCopy(copies);
  if (!best || copies.some((copy) => copy.freshness === 'current' && copy.score >= best.score)) return hits;
  const reason = `It repeats text of ${best.label}, which ${best.freshness === 'outdated' ? 'was' : 'may have been'} out of date.`;
  const echoes = (hit: TraceHit): boolean =>
    ['reply', 'thinking', 'summary'].includes(hit.category) && (hit.time ?? 0) >= (best.time ?? 0);
  return hits.map((hit) => (echoes(hit) ? { ...hit, freshness: best.freshness, evidence: 'inferred', reason } : hit));
}

const STATES = { current: '', outdated: ', which was outdated', 'possibly-outdated': ', which may have been outdated' };

function summarise(
  request: ModelRequest,
  count: number,
  [best]: TraceHit[],
  [lost]: TraceHit[],
  searchedAll: boolean,
): string {
  const extent = ({ score }: TraceHit): string => (score < 1 ? `${formatPercent(score)} of it` : 'it');
  const gone = lost && `${lost.label} held ${extent(lost)}, but had been compacted or cleared away.`;
  if (best) {
    const found = `Found in ${plural(count, 'item')} of request ${request.index + 1}. The best match is ${best.label}${STATES[best.freshness]}.`;
    return gone ? `${found} ${gone}` : found;
  }
  const absent = `It is in nothing that the log shows request ${request.index + 1} to have carried.`;
  if (gone) return `${absent} ${gone}`;
  const [unrecorded = 0] = request.totals;
  const elsewhere =
    unrecorded > 0 ? `, or found it in the ${formatCount(unrecorded)} tokens that were sent but not recorded` : '';
  return `${absent} The model may have made it up or known it already${elsewhere}.${searchedAll ? '' : ' The oldest dropped text was not searched.'}`;
}

/** Where each text could have come from, for the response to `request`. */
export async function traceTexts(
  session: Session,
  request: ModelRequest,
  texts: readonly string[],
  options: TraceOptions,
): Promise<Trace[]> {
  const carried = session.replay.items(request).map(({ item }) => item);
  const [reply] = request.response.events;
  let dropped: ReturnType<typeof leftBehind> | undefined;
  const hitsOf = (found: Found[]): Promise<TraceHit[]> =>
    Promise.all(reply ? found.slice(0, options.limit).map((each) => hitOf(session, each, reply, options)) : []);

  const traces: Trace[] = [];
  for (const text of texts) {
    const needle = needleOf(text);
    const found = search(session, needle, carried);
    // A summary or an earlier reply can hold the text after its source has gone.
    const toBeat = found.find((each) => rank(each) > 0 && each.item.category !== 'summary')?.score ?? 0;
    if (toBeat < 1) dropped ??= leftBehind(session, request, carried, options.lookBack);
    const better = search(session, needle, toBeat < 1 ? (dropped?.items ?? []) : []).filter(
      ({ score }) => score > toBeat && score >= (found[0]?.score ?? 0),
    );
    const all = markEchoes([
      ...(await hitsOf(found)),
      ...(await hitsOf(better)).map((hit) => ({ ...hit, item: null })),
    ]);
    const [hits, lost] = [all.filter((hit) => hit.item !== null), all.filter((hit) => hit.item === null)];
    traces.push({
      text,
      request: request.id,
      verdict: hits.length > 0 ? 'in-context' : lost.length > 0 ? 'dropped' : 'nowhere',
      summary: summarise(request, found.length, hits, lost, dropped?.complete ?? true),
      hits,
      dropped: lost,
      bestCopy: bestCopy(all),
      more: found.length - hits.length,
    });
  }
  return traces;
}
