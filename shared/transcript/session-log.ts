import { AgentRegistry } from './agents.ts';
import type { Part, StoredEntry } from './entry.ts';
import { asObject, asString, type JsonObject } from './json.ts';
import { type Piece, splitLine } from './lines.ts';
import { isMessage, type LogRecord } from './log-record.ts';
import { parentsFirst } from './parents-first.ts';
import { PromptQueue } from './prompt-queue.ts';
import { partsOf } from './read-record.ts';
import { Retries } from './retries.ts';
import { blocksOf } from './text.ts';
import { Thread } from './thread.ts';
import type { Agent, Environment, History, HistoryEvent, ModelResponse, Source } from './types.ts';

const NO_ENVIRONMENT: Environment = { cwd: null, version: null, branch: null };

interface Conversation {
  thread: Thread;
  queue: PromptQueue;
  retries: Retries;
  time: number | null;
}

export const sourceOf = ({ file, entry, revision }: StoredEntry): Source =>
  revision === undefined ? { file, line: entry.line } : { file, line: entry.line, revision };

/** Links a session's entries into a history. It only ever grows: `add` what was appended, then `settle`. */
export class SessionLog implements History {
  readonly session: string;
  readonly records: LogRecord[] = [];
  readonly events: HistoryEvent[] = [];
  readonly responses = new Map<string, ModelResponse>();
  /** The request log: requests by id, blobs and shapes by hash. */
  readonly logged = new Map<string, LogRecord>();
  readonly #byKey = new Map<string, LogRecord>();
  readonly #occurrences = new Map<string, number>();
  readonly #recordOfEvent: LogRecord[] = [];
  readonly #calls = new Map<string, HistoryEvent>();
  readonly #conversations = new Map<string | null, Conversation>();
  readonly #environments = new Map<string | null, Environment>();
  readonly #missingParents = new Set<string | undefined>();
  readonly #renderingVersions = new Set<string | null>();
  readonly #registry = new AgentRegistry();
  #inlineAgent: string | null = null;
  #lastRead: { record: LogRecord; piece: Piece } | undefined;

  constructor(session: string) {
    this.session = session;
  }

  get agents(): ReadonlyMap<string, Agent> {
    return this.#registry.agents;
  }

  /** Whether these entries hold the parent of a record already linked without it. The log must then be built anew. */
  isOvertakenBy(entries: readonly StoredEntry[]): boolean {
    return this.#missingParents.size > 0 && entries.some(({ entry }) => this.#missingParents.has(entry.uuid));
  }

  /** Entries of one file, in its order. `fileAgent` is the subagent whose file it is. */
  add(entries: readonly StoredEntry[], fileAgent: string | null): void {
    let environment = this.#environments.get(fileAgent) ?? NO_ENVIRONMENT;
    const placed = entries.map((stored) => {
      environment = stored.entry.environment ?? environment;
      return { entry: stored.entry, stored, environment };
    });
    this.#environments.set(fileAgent, environment);
    for (const next of parentsFirst(placed)) this.#addRecord(next.stored, fileAgent, next.environment);
  }

  #addRecord(stored: StoredEntry, fileAgent: string | null, environment: Environment): void {
    const { entry, file, frame, revision, superseded } = stored;
    const key = this.#keyOf(stored);
    // Resumes and compaction agents repeat records.
    if (this.#byKey.has(key)) return;

    const agent = fileAgent ?? this.#sidechainOf(stored);
    const index = this.records.length;
    const record: LogRecord = {
      entry,
      file,
      frame,
      revision,
      superseded,
      index,
      agent,
      events: [],
      prior: null,
      step: null,
    };
    const conversation = this.#conversation(agent);
    conversation.time = entry.time ?? conversation.time;
    this.records.push(record);
    for (const part of entry.parts) this.#addEvent(record, key, part, conversation.time, environment);
    if (entry.parent && !this.#byKey.has(entry.parent)) this.#missingParents.add(entry.parent);
    if (!superseded) {
      conversation.thread.add(record);
      conversation.queue.add(record);
      conversation.retries.add(record);
      this.#addResponse(record);
      const name = entry.request?.id ?? entry.defines;
      if (name !== undefined) this.logged.set(name, record);
    }
    this.#byKey.set(key, record);
  }

  /** Brings up to date what later records can change: branches, turns and the links to subagents. */
  settle(): void {
    const live = new Uint8Array(this.records.length);
    for (const [agent, { thread }] of this.#conversations) {
      for (const record of thread.live()) {
        if (record.agent !== agent) break;
        live[record.index] = 1;
      }
    }
    const turns = new Map<string | null, number>();
    for (const record of this.records) {
      const opensTurn = record.events.some(({ kind }) => kind === 'prompt' || kind === 'task');
      const turn = (turns.get(record.agent) ?? 0) + Number(opensTurn);
      if (opensTurn) turns.set(record.agent, turn);
      // What comes before any message belongs to every branch.
      const abandoned = record.superseded === true || (!live[record.index] && record.step !== null);
      for (const event of record.events) {
        event.turn = turn;
        event.abandoned = abandoned;
      }
    }
    this.#registry.link((call) => asString(asObject(this.block(call).input).subagent_type) ?? null);
  }

  event(id: string): HistoryEvent | undefined {
    const key = id.slice(this.session.length + 1, id.lastIndexOf(':'));
    return this.#byKey.get(key)?.events.find((event) => event.id === id);
  }

  byUuid(uuid: string): LogRecord | undefined {
    return this.#byKey.get(uuid);
  }

  recordOf(event: HistoryEvent): LogRecord {
    return this.#recordOfEvent[event.index] as LogRecord;
  }

  text(event: HistoryEvent): string {
    if (event.chars === 0) return '';
    const record = this.recordOf(event);
    return partsOf(this.#read(record))[record.events.indexOf(event)]?.text ?? '';
  }

  record(event: HistoryEvent): JsonObject {
    return this.fields(this.recordOf(event));
  }

  fields(record: LogRecord): JsonObject {
    return asObject(this.#read(record).record);
  }

  block(event: HistoryEvent): JsonObject {
    const record = this.recordOf(event);
    const fields = this.fields(record);
    if (!isMessage(record.entry)) return asObject(fields.attachment ?? fields);
    return asObject(blocksOf(asObject(fields.message).content)[record.events.indexOf(event)]);
  }

  line(event: HistoryEvent): string {
    const { frame, entry } = this.recordOf(event);
    return frame.line(entry);
  }

  #read(record: LogRecord): Piece {
    if (this.#lastRead?.record !== record) {
      const { frame, entry } = record;
      this.#lastRead = { record, piece: splitLine(frame.line(entry))[entry.piece ?? 0] ?? { text: '', damage: '' } };
    }
    return this.#lastRead.piece;
  }

  #keyOf({ entry, superseded, revision }: StoredEntry): string {
    if (entry.uuid !== undefined) return superseded ? `${entry.uuid}~${revision}` : entry.uuid;
    const hash = entry.hash ?? '';
    const occurrence = this.#occurrences.get(hash) ?? 0;
    this.#occurrences.set(hash, occurrence + 1);
    return occurrence === 0 ? hash : `${hash}-${occurrence}`;
  }

  /** The oldest layout writes subagents into the main file, told apart only by their chains. */
  #sidechainOf({ entry }: StoredEntry): string | null {
    if (!entry.sidechain) return null;
    const inherited = entry.parent ? (this.#byKey.get(entry.parent)?.agent ?? this.#inlineAgent) : null;
    this.#inlineAgent = entry.agentId ?? inherited ?? `inline-${entry.uuid ?? entry.hash}`;
    return this.#inlineAgent;
  }

  #conversation(agent: string | null): Conversation {
    return this.#conversations.getOrInsertComputed(agent, () => ({
      thread: new Thread((uuid) => this.#byKey.get(uuid)),
      queue: new PromptQueue(),
      retries: new Retries(),
      time: null,
    }));
  }

  #addEvent(record: LogRecord, key: string, part: Part, time: number | null, environment: Environment): void {
    const { agent, entry } = record;
    if (part.rendered) this.#renderingVersions.add(environment.version);
    // A client that records the text of what it sends did not send an attachment without one.
    const unsent =
      entry.type === 'attachment' &&
      part.textHash === undefined &&
      !part.rendered &&
      this.#renderingVersions.has(environment.version);
    const call = part.kind === 'result' ? this.#calls.get(part.toolUseId ?? '') : undefined;
    const origin = `${key}:${part.block}`;
    const event: HistoryEvent = {
      id: `${this.session}:${origin}`,
      origin,
      index: this.events.length,
      kind: part.kind === 'prompt' && agent !== null ? 'task' : part.kind,
      name: part.name ?? call?.name,
      path: part.path ?? call?.path,
      label: part.label,
      chars: part.chars,
      agent,
      turn: 0,
      time,
      source: sourceOf(record),
      sent: part.sent === true && !unsent && !record.superseded,
      failed: part.failed === true,
      showsCode: part.showsCode,
      overStaleCopy: part.overStaleCopy,
      abandoned: false,
      response: entry.response?.id,
      toolUseId: part.toolUseId,
      result: undefined,
      call,
      spawned: undefined,
      environment,
    };
    if (call) call.result = event;
    else if (part.toolUseId !== undefined && part.kind !== 'result') this.#calls.set(part.toolUseId, event);
    record.events.push(event);
    this.events.push(event);
    this.#recordOfEvent.push(record);
    this.#registry.note(record, event);
  }

  #addResponse({ entry: { response }, agent, events }: LogRecord): void {
    if (!response) return;
    const known = this.responses.get(response.id);
    if (!known) this.responses.set(response.id, { ...response, agent, events: [...events] });
    else if (known.agent === agent) {
      Object.assign(known, response, { missReason: response.missReason ?? known.missReason });
      known.events.push(...events);
    }
  }
}
