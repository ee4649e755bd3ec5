import { REMAINDER } from '#shared/context/item-store.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import type { Item, ModelRequest, Replay } from '#shared/context/types.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { changesOf } from './changes.ts';
import { headBreakpoints } from './heads.ts';
import type { Account } from './ledger.ts';
import type { Step } from './steps.ts';
import type { Divergence, Prefix, PrefixBlock } from './types.ts';

type Block = Omit<PrefixBlock, 'fate'>;

/** A prompt: the size of what the log lacks, and the blocks that it holds. */
interface Parts {
  unrecorded: number;
  blocks: Block[];
}

/** Short enough for a small box: a file by its name, and a tool's blocks with the tool's. */
function captionOf({ label, category, path, name, server, event }: Item): string {
  if (server && event?.kind === 'reminder') return server;
  const subject = path ? baseName(path) : label || CATEGORY_LABELS[category];
  if (event?.toolUseId === undefined || !name || name === subject) return subject;
  return event.kind === 'result' ? `${name} result: ${subject}` : `${name}: ${subject}`;
}

const blockOf = (item: Item, tokens: number, breakpoint = false): Block => ({
  id: item.id,
  label: captionOf(item),
  category: item.category,
  tokens,
  event: item.event?.id ?? null,
  breakpoint,
});

function partsOf(replay: Replay, request: ModelRequest): Parts {
  const items = replay.items(request);
  const known = items.filter(({ item }) => item !== REMAINDER);
  const logged = request.log?.breakpoints.map(({ blocks }) => blocks);
  const marks = new Set(logged ?? [...headBreakpoints(request), known.length]);
  return {
    unrecorded: items.find(({ item }) => item === REMAINDER)?.tokens ?? 0,
    blocks: known.map(({ item, tokens }, at) => blockOf(item, tokens, marks.has(at + 1))),
  };
}

/** The remainder is many blocks in truth, so it can be cut; `part` tells the pieces apart. */
const remainder = (tokens: number, part = ''): Block => ({ ...blockOf(REMAINDER, tokens), id: REMAINDER.id + part });

/** Both lists of blocks, with the remainder cut alike in each so that positions correspond. */
function align(before: Parts | null, now: Parts, read: number, intact: boolean): [Block[], Block[]] {
  const had = before?.unrecorded ?? 0;
  // The prefix was read whole, so whatever else the log lacks came at the tail.
  const late = intact ? Math.max(0, now.unrecorded - had) : 0;
  const lead = (tokens: number): Block[] => {
    if (had === 0 && now.unrecorded === late) return [];
    const cut = !intact && read > 0 && read < now.unrecorded;
    return cut
      ? [remainder(Math.min(read, tokens)), remainder(Math.max(0, tokens - read), ':unread')]
      : [remainder(tokens)];
  };
  return [
    before ? [...lead(had), ...before.blocks] : [],
    [...lead(now.unrecorded - late), ...now.blocks, ...(late > 0 ? [remainder(late, ':late')] : [])],
  ];
}

/** How many blocks open both lists. */
function sharedBlocks(previous: Block[], current: Block[]): number {
  const at = previous.findIndex(({ id }, position) => current[position]?.id !== id);
  return at < 0 ? previous.length : at;
}

/** How many blocks a read of so many tokens covers, to the nearest block. */
function blocksRead(blocks: Block[], read: number): number {
  let start = 0;
  for (const [at, { tokens }] of blocks.entries()) {
    if (start + tokens / 2 >= read) return at;
    start += tokens;
  }
  return blocks.length;
}

/** Where the read is just what an earlier request cached: how many blocks were added since. Estimates are not needed. */
function blocksSince(step: Step, read: number): number | null {
  for (let later = step; later.previous && later.request.transition === 'growth'; later = later.previous) {
    const { outcome, length } = later.previous;
    if (outcome.cached <= read) return read > 0 && outcome.cached === read ? step.length - length : null;
  }
  return null;
}

function withFates(blocks: Block[], kept: number, other: Block[], alone: 'new' | 'dropped'): PrefixBlock[] {
  const carried = new Set(other.map(({ id }) => id));
  return blocks.map((block, at) => ({
    ...block,
    fate: at < kept ? 'kept' : carried.has(block.id) ? 'recomputed' : alone,
  }));
}

/** A request's blocks beside the previous request's, each with what the cache did with it. */
export function prefixOf(replay: Replay, { step, loss }: Account): Prefix {
  const { request, outcome } = step;
  const read = outcome.read ?? 0;
  const intact = request.previous !== null && loss === null && read > 0;
  const before = request.previous && partsOf(replay, request.previous);
  const [previous, current] = align(before, partsOf(replay, request), read, intact);
  const shared = before ? sharedBlocks(previous, current) : current.length;
  const located = loss?.witness === 'records' && loss.cause !== 'model-changed' && shared < previous.length;
  // A loss of less than a block is still a loss.
  const limit = loss && !located ? Math.min(shared, previous.length - 1) : shared;
  const unread = blocksSince(step, read);
  const covered = unread === null ? blocksRead(current, read) : current.length - unread;
  const kept = intact ? previous.length : Math.min(limit, covered);

  const divergence: Divergence | null = loss && {
    block: located ? shared : kept,
    located,
    comparable: changesOf(replay, request).length > 0,
  };
  return {
    previous: withFates(previous, kept, current, 'dropped'),
    current: withFates(current, kept, previous, 'new'),
    divergence,
    breakpoints: request.log ? 'recorded' : 'inferred',
  };
}
