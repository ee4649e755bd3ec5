import type { LogRecord } from './log-record.ts';

interface Queued {
  record: LogRecord;
  /** The operation that took it off the queue: `remove` sends it mid-turn, `dequeue` starts a turn with it. */
  taken?: LogRecord;
}

const textHash = (record: LogRecord): number | undefined => record.entry.parts[0]?.textHash;

const isDequeued = ({ taken }: Queued): boolean => taken?.entry.operation === 'dequeue';

/** Some versions pass news of a task's start through the queue, for their own use. */
export const isStatusEvent = (text: string): boolean => text.startsWith('{"task_id":');

/** A queued prompt stands as a prompt until the log shows it as a record of its own. */
export class PromptQueue {
  #queue: Queued[] = [];
  /** Where a prompt sent mid-turn would now enter: after the latest result, or else its own removal. */
  #entrance: LogRecord | undefined;
  #midTurn = false;

  add(record: LogRecord): void {
    const { operation, parts, type, boundary } = record.entry;
    if (type === 'assistant') this.#midTurn = parts[0]?.kind !== 'reply';
    if (operation === 'enqueue') this.#queue.push({ record });
    else if (this.#queue.length === 0) return;
    else if (operation === 'popAll') this.#drop(({ taken }) => !taken);
    else if (operation !== undefined) this.#take(record);
    else if (type === 'assistant' || boundary) this.#absorbBefore(record);
    else if (parts.some((part) => part.textHash !== undefined)) this.#replaceWith(record);
    if (operation === 'remove' || parts[0]?.kind === 'result') this.#entrance = record;
  }

  /** An operation seldom says what it takes. Prompts go first; status events are swept out when the turn ends. */
  #take(record: LogRecord): void {
    const waiting = this.#queue.filter(({ taken }) => !taken);
    const sweeps = record.entry.operation === 'remove' && !this.#midTurn;
    const queued =
      waiting.find((candidate) => textHash(candidate.record) === textHash(record)) ??
      waiting.find((candidate) => !sweeps && candidate.record.events[0]?.kind === 'prompt') ??
      waiting.find((candidate) => isStatusEvent(candidate.record.entry.parts[0]?.label ?? '') === sweeps) ??
      waiting[0];
    if (queued) queued.taken = record;
  }

  /** A turn can start with other words than were queued, as when a command is expanded. */
  #replaceWith({ entry: { parts, type } }: LogRecord): void {
    const own = this.#queue.find((queued) => parts.some((part) => part.textHash === textHash(queued.record)));
    const mistaken = own && !own.taken && this.#queue.find(isDequeued);
    if (mistaken) mistaken.taken = undefined;
    this.#drop((queued) => (own ? queued === own : type === 'user' && isDequeued(queued)));
  }

  /** Queue operations are written at once, and so can stand above a response that is older than they are. */
  #absorbBefore({ entry: { time = Number.POSITIVE_INFINITY } }: LogRecord): void {
    const entered = this.#queue.filter(({ taken }) => taken && (taken.entry.time ?? 0) <= time);
    for (const { record, taken } of entered) {
      const entrance = taken?.entry.operation === 'remove' ? this.#entrance : taken;
      for (const event of record.events) event.sent = event.kind !== 'bookkeeping';
      if (entrance) entrance.absorbed = [...(entrance.absorbed ?? []), ...record.events];
    }
    this.#queue = this.#queue.filter((queued) => !entered.includes(queued));
  }

  #drop(matches: (queued: Queued) => boolean): void {
    for (const event of this.#queue.filter(matches).flatMap(({ record }) => record.events)) event.kind = 'bookkeeping';
    this.#queue = this.#queue.filter((queued) => !matches(queued));
  }
}
