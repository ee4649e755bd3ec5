import { loadedFiles } from '#shared/transcript/file-actions.ts';
import { canonicalPath, displayPath } from '#shared/transcript/paths.ts';
import { readOutcome } from '#shared/transcript/read-result.ts';
import { serverOf } from '#shared/transcript/server-sections.ts';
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

const WHOLE: Lines = [1, Number.MAX_SAFE_INTEGER];

const calledServers = new WeakMap<History, Set<string>>();
const linesHeld = new WeakMap<Item, Lines | null>();

const ids = (items: readonly SizedItem[]): string[] => heaviestFirst(items).map(({ item }) => item.id);

function serversCalled(history: History): Set<string> {
  return calledServers.getOrInsertComputed(
    history,
    () => new Set(history.events.flatMap(({ name }) => serverOf(name) ?? [])),
  );
}

function unusedServers({ history }: Session, items: readonly SizedItem[]): Waste[] {
  return [...Map.groupBy(items, ({ item }) => item.server)].flatMap(([server, loaded]) =>
    server === undefined || serversCalled(history).has(server)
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
  return linesHeld.getOrInsertComputed(item, () => readLines(history, item));
}

const holdsText = ({ item: { category, path, event } }: SizedItem): boolean =>
  category === 'file' &&
  path !== undefined &&
  (event?.call?.kind === 'read' || event?.kind === 'write' || event?.kind === 'file');

/** The copies whose every line is in a wider copy, or a later one as wide. Reads of different parts are not copies. */
function redundant(history: History, copies: readonly SizedItem[]): SizedItem[] {
  const widestFirst = copies
    .flatMap((copy) => {
      const lines = linesOf(history, copy.item);
      return lines ? { copy, first: lines[0], last: lines[1] } : [];
    })
    .reverse()
    .sort((a, b) => a.first - b.first || b.last - a.last);
  let reached = 0;
  return widestFirst.flatMap(({ copy, last }) => {
    const covered = last <= reached;
    reached = Math.max(reached, last);
    return covered ? copy : [];
  });
}

function repeatedFiles({ history, cwd }: Session, items: readonly SizedItem[]): Waste[] {
  const byFile = Map.groupBy(items.filter(holdsText), ({ item }) => canonicalPath(item.path ?? ''));
  return [...byFile].flatMap(([path, copies]) => {
    const spare = copies.length > 1 ? redundant(history, copies) : [];
    if (spare.length === 0) return [];
    return {
      kind: 'copies',
      subject: displayPath(path, cwd),
      tokens: sumTokens(spare),
      claim: `is in the context ${spare.length === 1 ? 'twice' : `${spare.length + 1} times`}`,
      advice: 'Every copy stays until a compaction or /clear, and the model can quote from any of them.',
      items: ids(spare),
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
