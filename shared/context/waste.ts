import { loadedFiles } from '#shared/transcript/file-actions.ts';
import { canonicalPath, displayPath } from '#shared/transcript/paths.ts';
import { readOutcome } from '#shared/transcript/read-result.ts';
import type { History } from '#shared/transcript/types.ts';
import { describeItem, heaviestFirst, sumTokens } from './listing.ts';
import type { Item, Session, SizedItem } from './types.ts';

export interface Waste {
  kind: 'unused-server' | 'copies' | 'giant-output';
  /** The server, the file, or what was run. */
  subject: string;
  /** What the request would weigh less without it. */
  tokens: number;
  /** What is wrong, to follow the subject. */
  claim: string;
  advice: string;
  /** Item ids, heaviest first. */
  items: string[];
}

/** Less than this is not worth the reader's time. */
const LEAST_TOKENS = 200;
/** An output is giant at this size, or at half of it when that is this share of the prompt. */
const GIANT = { tokens: 10_000, share: 0.15 };

type Lines = readonly [first: number, last: number];

const WHOLE: Lines = [1, Number.POSITIVE_INFINITY];

const calledServers = new WeakMap<History, Set<string>>();
const linesHeld = new WeakMap<Item, Lines | null>();

const ids = (items: readonly SizedItem[]): string[] => heaviestFirst(items).map(({ item }) => item.id);

/** A server's name as it is spelled inside its tools' names. */
const serverKey = (name: string): string => name.replace(/[^\w-]/g, '_');

function serversCalled(history: History): Set<string> {
  const called =
    calledServers.get(history) ??
    new Set(
      history.events.flatMap(({ kind, name }) => (kind === 'tool' && /^mcp__(.+?)__/.exec(name ?? '')?.[1]) || []),
    );
  calledServers.set(history, called);
  return called;
}

function unusedServers({ history }: Session, items: readonly SizedItem[]): Waste[] {
  return [...Map.groupBy(items, ({ item }) => item.server)].flatMap(([server, loaded]) =>
    server === undefined || serversCalled(history).has(serverKey(server))
      ? []
      : {
          kind: 'unused-server',
          subject: server,
          tokens: sumTokens(loaded),
          claim: 'is loaded, and never called in this session',
          advice: 'Switch this MCP server off with /mcp where you do not need it.',
          items: ids(loaded),
        },
  );
}

function readLines(history: History, { event, state }: Item): Lines | null {
  if (!event || state !== 'intact') return null;
  if (event.kind === 'write') return event.result?.failed ? null : WHOLE;
  const read = event.call?.kind === 'read' ? readOutcome(history, event) : null;
  const copy = read?.type === 'text' ? read : loadedFiles(history, event)[0];
  if (!copy?.content) return null;
  const last = copy.startLine + copy.content.split('\n').length - 1;
  const reachesEnd = 'reachesEnd' in copy ? copy.reachesEnd : last >= (copy.totalLines ?? 0);
  return [copy.startLine, reachesEnd ? WHOLE[1] : last];
}

/** The lines of its file that an item holds; null if it is no copy, as an edit is not. */
function linesOf(history: History, item: Item): Lines | null {
  if (!linesHeld.has(item)) linesHeld.set(item, readLines(history, item));
  return linesHeld.get(item) ?? null;
}

const holdsText = ({ item: { category, path, event } }: SizedItem): boolean =>
  category === 'file' &&
  path !== undefined &&
  (event?.call?.kind === 'read' || event?.kind === 'write' || event?.kind === 'file');

/** The copies whose every line a later copy gives again. Reads of different parts are not copies of each other. */
function superseded(history: History, copies: readonly SizedItem[]): SizedItem[] {
  const later: Lines[] = [];
  return copies.toReversed().filter(({ item }) => {
    const lines = linesOf(history, item);
    if (!lines) return false;
    const covered = later.some(([first, last]) => first <= lines[0] && last >= lines[1]);
    if (!covered) later.push(lines);
    return covered;
  });
}

function repeatedFiles({ history, cwd }: Session, items: readonly SizedItem[]): Waste[] {
  const byFile = Map.groupBy(items.filter(holdsText), ({ item }) => canonicalPath(item.path ?? ''));
  return [...byFile].flatMap(([path, copies]) => {
    const earlier = copies.length > 1 ? superseded(history, copies) : [];
    if (earlier.length === 0) return [];
    return {
      kind: 'copies',
      subject: displayPath(path, cwd),
      tokens: sumTokens(earlier),
      claim: `is in the context ${earlier.length === 1 ? 'twice' : `${earlier.length + 1} times`}`,
      advice: 'An earlier copy stays until a compaction or /clear, and the model can still quote from it.',
      items: ids(earlier),
    };
  });
}

function giantOutputs(session: Session, items: readonly SizedItem[]): Waste[] {
  const least = Math.min(GIANT.tokens, Math.max(GIANT.tokens / 2, GIANT.share * sumTokens(items)));
  return items
    .filter(({ item, tokens }) => item.event?.kind === 'result' && tokens >= least)
    .map((sized) => ({
      kind: 'giant-output',
      subject: describeItem(session, sized).label,
      tokens: sized.tokens,
      claim: 'returned one very large output',
      advice: 'Ask for the part that matters, or leave the reading to a subagent.',
      items: [sized.item.id],
    }));
}

/** What a request carried to no purpose, heaviest first. No item is counted twice. */
export function findWaste(session: Session, items: readonly SizedItem[]): Waste[] {
  const copies = repeatedFiles(session, items);
  const counted = new Set(copies.flatMap((waste) => waste.items));
  const giants = giantOutputs(session, items).filter((waste) => !waste.items.some((id) => counted.has(id)));
  const all = [...unusedServers(session, items), ...copies, ...giants];
  return heaviestFirst(all.filter(({ tokens }) => tokens >= LEAST_TOKENS));
}
