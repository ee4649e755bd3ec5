import { isMessage, type LogRecord, type Step } from './log-record.ts';

type Lookup = (uuid: string) => LogRecord | undefined;

/**
 * Puts one conversation's records in the order the model got them.
 *
 * `parentUuid` alone will not do: parallel calls and side records fork the tree, and links dangle or form cycles.
 * So records follow the log, and a parent counts only when a new message names an earlier step: a true rewind.
 * Only records already seen are looked up, so no cycle can form and appending never changes the past.
 */
export class Thread {
  last: LogRecord | null = null;
  #step: Step | null = null;
  #keptTail: Step | null = null;
  readonly #named = new Map<LogRecord, Step | null>();
  readonly #lookUp: Lookup;

  constructor(lookUp: Lookup) {
    this.#lookUp = lookUp;
  }

  add(record: LogRecord): void {
    const { entry } = record;
    const response = entry.response?.id;
    const continues =
      (response !== undefined && response === this.#step?.response) ||
      entry.parts.some((part) => part.kind === 'result');
    const compacts = entry.boundary !== undefined && !entry.boundary.clearedCalls;
    const opensStep = compacts || entry.type === 'fork-context-ref' || (isMessage(entry) && !continues);
    const named = this.#namedStep(compacts ? entry.boundary?.follows : entry.parent);

    const branches = opensStep && named !== this.#step && (named === null || named !== this.#keptTail);
    record.prior = branches ? (named?.last ?? null) : this.last;
    if (opensStep) this.#step = { response, last: record };
    else if (this.#step) this.#step.last = record;
    record.step = this.#step;
    // A side record after a rewind leads back to where the rewind went. Errors are written late, under old parents.
    const isSide = !opensStep && !isMessage(entry) && entry.parts[0]?.kind !== 'error';
    if (isSide && named !== this.#step) this.#named.set(record, named);
    this.last = record;

    if (compacts) this.#keptTail = this.#lookUp(entry.boundary?.keptRange?.tail ?? '')?.step ?? null;
  }

  #namedStep(parent: string | null | undefined): Step | null {
    if (parent === null) return null;
    const record = parent === undefined ? undefined : this.#lookUp(parent);
    if (!record) return this.#step;
    const named = this.#named.get(record);
    return named === undefined ? record.step : named;
  }
}
