import type { Session } from '#shared/context/types.ts';
import type { EventKind, History, HistoryEvent } from '#shared/transcript/types.ts';
import { backupsOf } from './backups.ts';
import { fileOf, type Sighting, type Step, stepOf } from './steps.ts';
import { Tracker } from './tracker.ts';
import { comparePoints, isBefore, type Point, type TrackedFile } from './versions.ts';

/** Records of one conversation can carry earlier times than those above them. */
function forwardClock({ events }: History): number[] {
  const latest = new Map<string | null, number>();
  return events.map(({ agent, time, kind }) => {
    const now = Math.max(latest.get(agent) ?? 0, time ?? 0);
    if (kind !== 'bookkeeping') latest.set(agent, now);
    return now;
  });
}

/** `code` is the replies that show code, which are few enough to look through for every change of a long session. */
type Kind = EventKind | 'code';

/** The files of a session, each followed when it is first asked for. Needs no replay. */
export class SessionFiles {
  /** The results and attachments that bear on each file, by its `fileKey`. */
  readonly events = new Map<string, HistoryEvent[]>();
  readonly #session: Session;
  readonly #keys = new Map<HistoryEvent, string>();
  readonly #clock: number[];
  readonly #tracked = new Map<string, TrackedFile>();
  readonly #byKind: Map<Kind, HistoryEvent[]>;

  constructor(session: Session) {
    this.#session = session;
    this.#clock = forwardClock(session.history);
    this.#byKind = Map.groupBy(session.history.events, (event): Kind => event.kind);
    this.#byKind.set('code', this.#byKind.get('reply')?.filter(({ showsCode }) => showsCode) ?? []);
    for (const event of session.history.events) {
      const key = fileOf(session.history, event);
      if (key === null) continue;
      this.#keys.set(event, key);
      this.events.getOrInsert(key, []).push(event);
    }
  }

  pointOf(event: HistoryEvent): Point {
    return [this.#clock[event.index] ?? 0, event.index];
  }

  /** The events of a kind that ended after `from` and began before `to`. */
  between(kind: Kind, from: Point, to: Point | null): HistoryEvent[] {
    return (this.#byKind.get(kind) ?? []).filter(
      (event) => isBefore(from, this.pointOf(event.result ?? event)) && (!to || isBefore(this.pointOf(event), to)),
    );
  }

  /** The file that a call, a result or an attachment bears on. */
  keyOf(event: HistoryEvent): string | undefined {
    return this.#keys.get(event.result ?? event);
  }

  /** From the log and its backups, and from whatever else is known of the disk. */
  track(key: string, outside: readonly Sighting[] = []): TrackedFile {
    const known = outside.length === 0 && this.#tracked.get(key);
    if (known) return known;
    const file = this.#follow(key, [...backupsOf(this.#session, key), ...outside]);
    if (outside.length === 0) this.#tracked.set(key, file);
    return file;
  }

  /** Reads these files' events in the log's order, which is much faster than file by file. It can be paused after each. */
  *preload(keys: readonly string[]): Generator<void> {
    const wanted = new Set(keys);
    for (const [event, key] of this.#keys) {
      if (!wanted.has(key)) continue;
      stepOf(this.#session.history, event);
      yield;
    }
  }

  trackAll(keys: readonly string[], { backups = true }: { backups?: boolean } = {}): TrackedFile[] {
    Array.from(this.preload(keys));
    return keys.map((key) => (backups ? this.track(key) : this.#follow(key, [])));
  }

  /** Whether the last prompt before `point` was later rewound. */
  #isAbandoned(point: Point): boolean {
    const prompts = this.#byKind.get('prompt') ?? [];
    return prompts.findLast((prompt) => isBefore(this.pointOf(prompt), point))?.abandoned ?? false;
  }

  #follow(key: string, sightings: readonly Sighting[]): TrackedFile {
    const steps = (this.events.get(key) ?? []).flatMap((event) => stepOf(this.#session.history, event) ?? []);
    const placed = [...steps, ...sightings].map((step): [Step, Point] => [
      step,
      step.type === 'sighting' ? [step.time, -1] : this.pointOf(step.event),
    ]);
    const tracker = new Tracker((point) => this.#isAbandoned(point));
    for (const [step, point] of placed.sort(([, a], [, b]) => comparePoints(a, b))) tracker.take(step, point);
    return { key, versions: tracker.versions, changes: tracker.changes };
  }
}

const bySession = new WeakMap<Session, SessionFiles>();

export function filesOf(session: Session): SessionFiles {
  return bySession.getOrInsertComputed(session, () => new SessionFiles(session));
}
