import type { ModelRequest, Replay, SizedItem } from '#shared/context/types.ts';
import { changesOf } from './changes.ts';
import { headBreakpoints } from './heads.ts';
import type { Account } from './ledger.ts';
import type { Divergence, Prefix, PrefixBlock } from './types.ts';

type Sized = Omit<PrefixBlock, 'fate'>;

function blocksOf(replay: Replay, request: ModelRequest): Sized[] {
  const items = replay.items(request);
  const remainder = items[0]?.item.category === 'unrecorded' ? 1 : 0;
  const logged = request.log?.breakpoints.map(({ blocks }) => blocks);
  const marks = new Set(logged ?? [...headBreakpoints(request), items.length - remainder]);
  return items.map(({ item, tokens }: SizedItem, at) => ({
    id: item.id,
    label: item.label,
    category: item.category,
    tokens,
    event: item.event?.id ?? null,
    breakpoint: marks.has(at + 1 - remainder),
  }));
}

/** The remainder stands for whatever the log lacks, so it matches itself though its size may not. */
const identity = ({ id, category }: Sized): string => (category === 'unrecorded' ? category : id);

/** How many blocks open both lists. */
function sharedBlocks(previous: Sized[], current: Sized[]): number {
  const at = previous.findIndex(
    (block, position) => !current[position] || identity(current[position]) !== identity(block),
  );
  return at < 0 ? previous.length : at;
}

/** How many blocks a read of so many tokens covers, to the nearest block. */
function blocksRead(blocks: Sized[], read: number): number {
  let start = 0;
  const at = blocks.findIndex(({ tokens }) => {
    const unread = start + tokens / 2 >= read;
    start += tokens;
    return unread;
  });
  return at < 0 ? blocks.length : at;
}

/** A read can end inside the remainder, which is many blocks in truth. */
function splitRemainder(blocks: Sized[], read: number): Sized[] {
  const [first, ...rest] = blocks;
  if (first?.category !== 'unrecorded' || read === 0 || first.tokens <= read) return blocks;
  return [{ ...first, tokens: read, breakpoint: false }, { ...first, tokens: first.tokens - read }, ...rest];
}

/** A request's blocks beside the previous request's, each with what the cache did with it. */
export function prefixOf(replay: Replay, { step: { request, outcome }, loss }: Account): Prefix {
  const read = outcome.read ?? 0;
  const partial = loss !== null || !request.previous || outcome.read === null;
  const sized = (of: ModelRequest): Sized[] =>
    partial ? splitRemainder(blocksOf(replay, of), read) : blocksOf(replay, of);
  const [previous, current] = [request.previous ? sized(request.previous) : [], sized(request)];
  const shared = sharedBlocks(previous, current);
  const uncached = request.previous && !partial && read === 0;
  const reach = partial || uncached ? blocksRead(current, read) : current.length;
  const kept = request.previous ? Math.min(shared, reach) : reach;
  const [had, has] = [new Set(previous.map(identity)), new Set(current.map(identity))];
  const withFates = (blocks: Sized[], other: Set<string>, alone: PrefixBlock['fate']): PrefixBlock[] =>
    blocks.map((block, at) => ({
      ...block,
      fate: at < kept ? 'kept' : other.has(identity(block)) ? 'recomputed' : alone,
    }));

  const divergence = (): Divergence | null => {
    if (!loss) return null;
    const comparable = changesOf(replay, request).length > 0;
    const located = shared < previous.length && loss.witness === 'records' && loss.cause !== 'model-changed';
    if (located) return { block: shared, evidence: loss.evidence, comparable };
    return { block: kept, evidence: read === 0 ? 'recorded' : 'inferred', comparable };
  };
  return {
    previous: withFates(previous, has, 'dropped'),
    current: withFates(current, had, 'new'),
    divergence: divergence(),
    breakpoints: request.log ? 'recorded' : 'inferred',
  };
}
