import type { Item, ModelRequest, Replay } from '#shared/context/types.ts';
import { headsCompare } from './heads.ts';
import type { BlockChange } from './types.ts';

/** One block on each side of a change; null where that side lacks it. */
interface Pair {
  before: Item | null;
  after: Item | null;
  /** The earlier side, where there is one. */
  item: Item;
}

/** Enough to show a changed tool list in full. */
const MAX_CHANGES = 60;

const correspond = (a: Item, b: Item): boolean =>
  a.section === b.section && (a.section !== 'tools' || a.name === b.name);

/** Tools pair by name, and other blocks in order. Blocks that both sides carry are left out. */
function pairUp(before: readonly Item[], after: readonly Item[]): Pair[] {
  const [had, has] = [new Set(before), new Set(after)];
  const added = after.filter((item) => !had.has(item));
  const pairs = before
    .filter((item) => !has.has(item))
    .map((item): Pair => {
      const at = added.findIndex((candidate) => correspond(item, candidate));
      return { before: item, after: at < 0 ? null : (added.splice(at, 1)[0] ?? null), item };
    });
  const position = ({ item }: Pair): number => (had.has(item) ? before : after).indexOf(item);
  return [...pairs, ...added.map((item) => ({ before: null, after: item, item }))].sort(
    (a, b) => position(a) - position(b),
  );
}

export const headChanges = (request: ModelRequest): Pair[] =>
  request.previous && headsCompare(request.previous, request) ? pairUp(request.previous.head, request.head) : [];

const messagesOf = (replay: Replay, request: ModelRequest): Item[] =>
  replay.items(request).flatMap(({ item }) => (item.section === 'messages' ? [item] : []));

/** The first message that the previous request carried and this one does not, against what took its place. */
function messageChange(replay: Replay, request: ModelRequest, previous: ModelRequest): Pair[] {
  // What a silent shrink removed is a guess, and a diff would pass it off as recorded.
  if (request.transition === 'silent-shrink') return [];
  const [before, after] = [messagesOf(replay, previous), messagesOf(replay, request)];
  const at = before.findIndex((item, position) => item !== after[position]);
  const item = before[at];
  return item ? [{ before: item, after: after[at] ?? null, item }] : [];
}

/** As logged, or else those that both responses name. */
function parametersOf(request: ModelRequest, other: ModelRequest): string {
  const known = (['model', 'effort', 'speed'] as const).filter(
    (name) => request.response[name] && other.response[name],
  );
  const named = Object.fromEntries(known.map((name) => [name, request.response[name]]));
  return JSON.stringify(request.log && other.log ? request.log.params : named, null, 2);
}

function parameterChange(request: ModelRequest, previous: ModelRequest): BlockChange[] {
  const [before, after] = [parametersOf(previous, request), parametersOf(request, previous)];
  const source = request.log?.source ?? request.response.events[0]?.source ?? null;
  return before === after ? [] : [{ label: 'Request parameters', section: 'parameters', before, after, source }];
}

/** What the log shows to differ between a request and the one before it, in the order that the cache meets it. */
export function changesOf(replay: Replay, request: ModelRequest): BlockChange[] {
  const { previous } = request;
  if (!previous) return [];
  const pairs = [...headChanges(request), ...messageChange(replay, request, previous)].slice(0, MAX_CHANGES);
  const blocks = pairs.map(({ before, after, item }) => ({
    label: item.label,
    section: item.section,
    before: before && replay.text(before),
    after: after && replay.text(after),
    source: (after ?? item).source,
  }));
  const parameters = parameterChange(request, previous);
  const switched = request.response.model !== previous.response.model;
  return switched ? [...parameters, ...blocks] : [...blocks, ...parameters];
}
