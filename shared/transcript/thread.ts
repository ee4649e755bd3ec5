import { isMessage, type LogRecord, type Step } from './log-record.ts';

type Lookup = (uuid: string) => LogRecord | undefined;

/** The records that the latest compaction kept. They are not written again, so later ones can name them as parents. */
interface Kept {
  head: LogRecord;
  tail: LogRecord;
  /** Whether they follow the summary. If they precede it, a rewind into them is like any other. */
  afterSummary: boolean;
  summary?: LogRecord;
}

/** The oldest versions write this notice once, and hang every later local command from it. */
const isCaveat = (record: LogRecord | undefined): boolean =>
  record?.entry.parts[0]?.label.startsWith('Caveat: ') === true;

/**
 * Puts one conversation's records in the order the model got them.
 *
 * `parentUuid` alone will not do: parallel calls and side records fork the tree, and links dangle or form cycles.
 * So records follow the log, and a parent counts only when a new message names an earlier step: a true rewind.
 * Only records already seen are looked up, so no cycle can form.
 */
export class Thread {
  last: LogRecord | null = null;
  #step: Step | null = null;
  #kept: Kept | null = null;
  readonly #named = new Map<LogRecord, Step | null>();
  readonly #lookUp: Lookup;

  constructor(lookUp: Lookup) {
    this.#lookUp = lookUp;
  }

  add(record: LogRecord): void {
    const { entry } = record;
    const response = entry.response?.id;
    const kind = entry.parts[0]?.kind;
    const continues =
      (response !== undefined && response === this.#step?.response) ||
      entry.parts.some((part) => part.kind === 'result');
    const compacts = entry.boundary !== undefined && !entry.boundary.clearedCalls;
    const opensStep = compacts || entry.type === 'fork-context-ref' || (isMessage(entry) && !continues);
    const link = compacts ? entry.boundary?.follows : entry.parent;
    const parent = link ? this.#lookUp(link) : undefined;
    const named =
      link === null ? null : this.#stepOf(kind === 'local-command' && isCaveat(parent) ? undefined : parent);

    record.prior = this.last;
    if (opensStep && named !== this.#step) this.#branch(record, named, parent);
    if (opensStep) this.#step = { response, last: record };
    else if (this.#step) this.#step.last = record;
    record.step = this.#step;
    // A side record after a rewind leads back to where the rewind went. Errors are written late, under old parents.
    if (!opensStep && !isMessage(entry) && kind !== 'error' && named !== this.#step) this.#named.set(record, named);
    this.last = record;

    if (compacts) this.#kept = this.#keptBy(record);
    else if (kind === 'summary' && this.#kept) this.#kept.summary ??= record;
  }

  /** The records of the branch that the conversation ended on, last first. */
  *live(): Generator<LogRecord> {
    let keptThrough: LogRecord | undefined;
    for (let record = this.last; record;) {
      yield record;
      keptThrough ??= record.keptThrough;
      if (keptThrough && record.entry.boundary) [record, keptThrough] = [keptThrough, undefined];
      else record = record.prior;
    }
  }

  #stepOf(parent: LogRecord | undefined): Step | null {
    if (!parent) return this.#step;
    const named = this.#named.get(parent);
    const step = named === undefined ? parent.step : named;
    return step && step === this.#kept?.tail.step ? (this.#kept.summary?.step ?? this.#step) : step;
  }

  #branch(record: LogRecord, named: Step | null, parent: LogRecord | undefined): void {
    // Side records written since the rewind, such as a hook's at a resume, come along.
    let first = record;
    for (let side = parent; side && this.#named.has(side) && side.step === this.#step && side.index < first.index;) {
      [first.prior, side.step, first] = [side, named, side];
      side = this.#lookUp(side.entry.parent ?? '');
    }
    if (first !== record && this.#step && first.prior) this.#step.last = first.prior;
    const [kept, index] = [this.#kept, named?.last.index ?? -1];
    if (kept?.summary && kept.afterSummary && kept.head.index <= index && index < kept.tail.index) {
      [first.prior, first.keptThrough] = [kept.summary, named?.last];
      return;
    }
    first.prior = named?.last ?? null;
    if (kept && index < kept.tail.index) this.#kept = null;
  }

  #keptBy({ entry: { boundary, uuid } }: LogRecord): Kept | null {
    const [head, tail] = [boundary?.keptRange?.head, boundary?.keptRange?.tail].map((edge) => this.#lookUp(edge ?? ''));
    return head && tail ? { head, tail, afterSummary: boundary?.anchor !== uuid } : null;
  }
}
