import type { LogRecord } from './log-record.ts';

interface Queued {
  record: LogRecord;
  state: 'waiting' | 'dequeued' | 'absorbed';
}

const textHash = (record: LogRecord): number | undefined => record.entry.parts[0]?.textHash;

/** A queued prompt stands as a prompt until the log shows it as a record of its own. */
export class PromptQueue {
  #queue: Queued[] = [];

  add(record: LogRecord): void {
    const { operation, parts, type } = record.entry;
    if (operation === 'enqueue') this.#queue.push({ record, state: 'waiting' });
    else if (operation === 'popAll') this.#drop(({ state }) => state === 'waiting');
    else if (operation !== undefined) this.#take(record);
    else if (this.#queue.length > 0 && parts.some((part) => part.textHash !== undefined) && type !== 'assistant') {
      const own = this.#queue.find((queued) => parts.some((part) => part.textHash === textHash(queued.record)));
      this.#drop((queued) => queued === own || (type === 'user' && queued.state === 'dequeued'));
    } else if (type === 'assistant') {
      this.#queue = this.#queue.filter(({ state }) => state !== 'absorbed');
    }
  }

  #take(record: LogRecord): void {
    const waiting = this.#queue.filter(({ state }) => state === 'waiting');
    const hash = textHash(record);
    const queued = waiting.find((candidate) => textHash(candidate.record) === hash) ?? waiting[0];
    if (!queued) return;
    queued.state = record.entry.operation === 'remove' ? 'absorbed' : 'dequeued';
    record.absorbed = queued.record.events.filter((event) => event.kind !== 'bookkeeping');
    for (const event of record.absorbed) event.sent = true;
  }

  #drop(matches: (queued: Queued) => boolean): void {
    for (const event of this.#queue.filter(matches).flatMap(({ record }) => record.events)) {
      event.kind = 'bookkeeping';
      event.sent = false;
    }
    this.#queue = this.#queue.filter((queued) => !matches(queued));
  }
}
