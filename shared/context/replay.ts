import type { LogRecord } from '#shared/transcript/log-record.ts';
import type { SessionLog } from '#shared/transcript/session-log.ts';
import type { HistoryEvent, ModelResponse } from '#shared/transcript/types.ts';
import { headItems, SnapshotHeads } from './heads.ts';
import { Inference } from './inference.ts';
import { ItemStore } from './item-store.ts';
import { RequestLog, type Resolver } from './request-log.ts';
import { isLargeFall, likelyLost } from './silent-clearing.ts';
import { type Growth, type Size, Sizer } from './sizing.ts';
import { itemsOf, lengthOf, type Slots, SlotTree, sharedLength } from './slots.ts';
import { CATEGORIES, type Item, type ModelRequest, type Replay, type SizedItem, type Transition } from './types.ts';

interface Built {
  request: ModelRequest;
  /** The first record of its response. */
  record: LogRecord;
  slots: Slots;
  size: Size;
}

/** What outlasts one replay of a growing session. */
interface Workbench {
  log: SessionLog;
  store: ItemStore;
  tree: SlotTree;
  requestLog: RequestLog;
}

/** Returns a function that replays the log as it then stands. Text is read and hashed only the first time. */
export function replayer(log: SessionLog, resolver: Resolver): () => Replay {
  const store = new ItemStore(log);
  const tree = new SlotTree();
  const requestLog = new RequestLog(log, store, tree, resolver);
  return () => new SessionReplay({ log, store, tree, requestLog });
}

/** The compactions and clearings on a record's branch since the last response. */
function boundariesBefore(record: LogRecord): HistoryEvent[] {
  const boundaries: HistoryEvent[] = [];
  for (let earlier = record.prior; earlier && !earlier.entry.response; earlier = earlier.prior) {
    if (earlier.entry.boundary) boundaries.unshift(...earlier.events);
  }
  return boundaries;
}

function sendTime(record: LogRecord): number | null {
  for (let earlier = record.prior; earlier; earlier = earlier.prior) {
    const { time, type } = earlier.entry;
    if (time !== undefined && type !== 'queue-operation' && earlier.events.some((event) => event.sent)) return time;
  }
  return record.entry.time ?? null;
}

function follows(record: LogRecord, earlier: LogRecord): boolean {
  let step = record.prior;
  while (step && step.index > earlier.index) step = step.prior;
  return step === earlier;
}

class SessionReplay implements Replay {
  readonly requests: ModelRequest[];
  readonly #bench: Workbench;
  readonly #inference: Inference;
  readonly #heads: SnapshotHeads;
  readonly #sizer = new Sizer();
  readonly #built = new Map<string, Built>();
  readonly #byAgent = new Map<string | null, Built[]>();

  constructor(bench: Workbench) {
    const { log, store, tree } = bench;
    this.#bench = bench;
    store.useModel(log.responses.values().next().value?.model ?? '');
    this.#inference = new Inference(log, store, tree);
    this.#heads = new SnapshotHeads(log.records, store);
    for (const record of log.records) {
      if (record.superseded) continue;
      const id = record.entry.response?.id;
      const response = id === undefined || this.#built.has(id) ? undefined : log.responses.get(id);
      const before = this.#inference.before(record);
      this.#inference.advance(record, response ? this.#addRequest(response, record, before) : before);
    }
    this.requests = this.#inTimeOrder();
  }

  request(id: string): ModelRequest | undefined {
    return this.#built.get(id)?.request;
  }

  items(request: ModelRequest): SizedItem[] {
    const built = this.#built.get(request.id);
    return built ? this.#sizer.items(built.size, request.head, itemsOf(built.slots)) : [];
  }

  text(item: Item): string {
    return this.#bench.store.text(item);
  }

  carries(request: ModelRequest, event: HistoryEvent): boolean {
    return this.#bench.tree.holds(this.#built.get(request.id)?.slots ?? null, event);
  }

  requestAt(event: HistoryEvent): ModelRequest | undefined {
    if (event.response !== undefined) return this.request(event.response);
    const conversation = this.#byAgent.get(event.agent) ?? [];
    const { index } = this.#bench.log.recordOf(event);
    let [low, high] = [0, conversation.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((conversation[middle] as Built).record.index > index) high = middle;
      else low = middle + 1;
    }
    return conversation[low]?.request;
  }

  /** Returns the inferred context, which changes if the request shows that results were cleared. */
  #addRequest(response: ModelResponse, record: LogRecord, inferred: Slots): Slots {
    const conversation = this.#byAgent.getOrInsert(record.agent, []);
    const previous = conversation.at(-1);
    this.#bench.store.useModel(response.model);
    const logged = this.#bench.requestLog.rebuild(record, inferred);
    const head = headItems(logged?.head ?? this.#heads.at(record), previous?.request.head);
    const boundaries = boundariesBefore(record);

    let slots = logged ? logged.slots : inferred;
    let growth = this.#growth(response, head, slots, previous);
    let transition = transitionOf(record, boundaries, slots, previous);
    const comparable = !logged && previous?.request.response.model === response.model && transition === 'growth';
    const lost = comparable ? this.#silentlyLost(growth, previous.request, response) : null;
    if (lost) {
      slots = this.#inference.clear(slots, (item) => lost.has(item), 'inferred');
      growth = this.#growth(response, head, slots, previous);
      transition = 'silent-shrink';
    }

    const size = this.#sizer.size(growth);
    const keep = sharedLength(previous?.slots ?? null, slots);
    const request: ModelRequest = {
      id: response.id,
      index: 0,
      agent: record.agent,
      response,
      time: logged?.time ?? sendTime(record),
      previous: previous?.request ?? null,
      transition,
      boundaries,
      head,
      base: keep > 0 ? (previous?.request ?? null) : null,
      keep,
      tail: itemsOf(slots, keep),
      recordedTail: lost ? itemsOf(inferred, lengthOf(previous?.slots ?? null)) : undefined,
      tokens: size.tokens,
      totals: size.totals,
      log: logged?.log ?? null,
    };
    const built = { request, record, slots, size };
    conversation.push(built);
    this.#built.set(response.id, built);
    return logged ? inferred : slots;
  }

  /** Null unless the prompt shrank. A fall that no known item explains may be of the unrecorded tools, as on a resume. */
  #silentlyLost(growth: Growth, previous: ModelRequest, { usage }: ModelResponse): Set<Item> | null {
    const fall = this.#sizer.shortfall(growth);
    const shrank = isLargeFall(fall, previous.tokens);
    if (!shrank && !isLargeFall(previous.tokens - (usage.cacheRead ?? previous.tokens), previous.tokens)) return null;
    const tokensOf = (item: Item): number => this.#sizer.tokensOf(item);
    const added = growth.added?.reduce((total, item) => total + tokensOf(item), 0) ?? 0;
    // Within a turn, large new results can hide the fall. The cache still shows the break.
    const midTurn = growth.added?.at(-1)?.event?.kind === 'result';
    if (!shrank && !(midTurn && isLargeFall(fall + added, previous.tokens))) return null;
    const lost = likelyLost([...growth.messages()], fall + added, tokensOf);
    return lost.size > 0 || (shrank && fall > (previous.totals[CATEGORIES.indexOf('unrecorded')] ?? 0)) ? lost : null;
  }

  #growth(response: ModelResponse, head: readonly Item[], slots: Slots, previous: Built | undefined): Growth {
    const kept = lengthOf(previous?.slots ?? null);
    const grew = previous?.request.head === head && sharedLength(previous.slots, slots) === kept;
    return {
      model: response.model,
      recorded: response.promptTokens,
      head,
      previous: previous?.size ?? null,
      added: grew ? itemsOf(slots, kept) : null,
      messages: () => itemsOf(slots),
      length: lengthOf(slots),
    };
  }

  /** Clocks step back now and then, but a conversation's own order is certain. */
  #inTimeOrder(): ModelRequest[] {
    const timed = [...this.#byAgent.values()].flatMap((conversation) => {
      let clock = 0;
      return conversation.map(({ request }) => {
        clock = Math.max(clock, request.time ?? 0);
        return { request, clock };
      });
    });
    return timed.sort((a, b) => a.clock - b.clock).map(({ request }, index) => Object.assign(request, { index }));
  }
}

function transitionOf(
  record: LogRecord,
  boundaries: HistoryEvent[],
  slots: Slots,
  previous: Built | undefined,
): Transition {
  if (!previous) return 'first';
  if (boundaries.some(({ name }) => name === 'compact_boundary')) return 'compaction';
  if (boundaries.length > 0) return 'clearing';
  const keep = sharedLength(previous.slots, slots);
  if (keep === lengthOf(previous.slots)) return 'growth';
  if (!follows(record, previous.record)) return 'rewind';
  return itemsOf(slots, keep)[0]?.state === 'cleared' ? 'clearing' : 'rewrite';
}
