import type { LoggedRequest } from './entry.ts';
import type { LogRecord } from './log-record.ts';

export const RETRY = 'retry';

/** Finds the attempts that failed with no error on record: the request log has the same messages sent again. */
export class Retries {
  /** The latest request, while nothing else explains why it might be repeated. */
  #pending: LoggedRequest | undefined;

  add({ entry: { request }, events: [event] }: LogRecord): void {
    const pending = this.#pending;
    if (event?.kind === 'prompt' || event?.kind === 'error') this.#pending = undefined;
    if (!request || !event) return;
    this.#pending = request;
    if (!pending || request.base !== pending.id) return;
    if (request.tail.length > 0 || request.keep !== pending.keep + pending.tail.length) return;
    Object.assign(event, { kind: 'error', name: RETRY, label: 'An attempt failed, and was sent again', failed: true });
  }
}
