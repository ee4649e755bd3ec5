import { join } from 'node:path';
import type { JsonObject } from '#shared/transcript/json.ts';
import { Actor } from './actor.ts';
import * as attachments from './attachments.ts';
import { type Checkpoint, Conversation } from './conversation.ts';
import { Disk } from './disk.ts';
import { DEFAULT_HEAD, type ToolDefinition } from './head.ts';
import { type Generation, Log, type Setting, uuidFrom } from './log.ts';
import { textBlock } from './messages.ts';
import type { Lifetime } from './prompt-cache.ts';

export interface TranscriptOptions {
  /** The Claude folder to write in. */
  root: string;
  /** The folder whose files the session reads and changes. */
  workspace: string;
  /** Every id follows from it. */
  seed: string;
  start: number;
  /** The working directory as recorded, where that is not `workspace`. */
  cwd?: string;
  id?: string;
  title?: string;
  branch?: string;
  generation?: Generation;
  model?: string;
  lifetime?: Lifetime;
  /** Beside the built-in ones. */
  tools?: readonly ToolDefinition[];
  /** Names and descriptions. */
  skills?: Record<string, string>;
  /** False where auto memory is switched off. */
  memory?: boolean;
}

interface CompactOptions {
  trigger?: 'auto' | 'manual';
  /** Keeps the last response and what followed it. By default, in every generation but A. */
  keepLast?: boolean;
  /** Files to bring back: their paths in generation D, their text before. */
  reattach?: readonly string[];
}

const TYPING_MS = 20_000;

/** Writes a session as Claude Code would, step by step. The same steps give the same bytes. */
export class Transcript extends Actor {
  readonly id: string;
  readonly file: string;
  readonly #log: Log;
  readonly #options: TranscriptOptions;
  readonly #prompts: Checkpoint[] = [];
  /** The start-up files in the context, as JSON; null until they are loaded. */
  #loaded: string | null = null;
  #resumed = false;

  constructor(options: TranscriptOptions) {
    const { root, workspace, cwd = workspace, id = uuidFrom(options.seed), title, tools = [] } = options;
    const { branch = 'main', generation = 'D', model = 'claude-opus-5-5', lifetime = '5m' } = options;
    const setting: Setting = { session: id, cwd, branch, generation, now: options.start };
    const disk = new Disk(root, workspace, setting);
    const log = new Log(join(disk.project, `${id}.jsonl`), setting, null);
    const head = { ...DEFAULT_HEAD, tools: [...DEFAULT_HEAD.tools, ...tools] };
    super(new Conversation(log, model, head, lifetime), disk);
    this.id = id;
    this.file = log.file;
    this.#log = log;
    this.#options = options;
    if (title) log.note({ type: 'ai-title', aiTitle: title });
  }

  /** The session's clock. */
  get now(): number {
    return this.#log.setting.now;
  }

  /** The absolute path of a file in the project's memory folder. */
  memoryPath(name: string): string {
    return join(this.files.project, 'memory', name);
  }

  /** The first one also loads the CLAUDE.md files and MEMORY.md that are on disk. */
  prompt(content: string | readonly JsonObject[]): this {
    this.#prompts.push(this.conversation.checkpoint());
    this.#log.setting.now += TYPING_MS;
    const uuid = this.conversation.user(content, { origin: { kind: 'human' } });
    this.files.snapshot(this.#log, uuid);
    if (this.#loaded === null) this.#startUp();
    else if (this.#resumed) this.#loadInstructions();
    this.#resumed = false;
    return this;
  }

  /** A prompt typed mid-turn. */
  queuedPrompt(text: string): this {
    return this.#attach(attachments.queuedPrompt(text));
  }

  /** An @-mention of a file. */
  mention(path: string): this {
    return this.#attach(attachments.attachedFile(this.files.recorded(path), this.#see(path)));
  }

  /** Any attachment. `text` is what the model is sent, if anything. */
  attachment(fields: attachments.Attachment['fields'], text?: string, role: 'user' | 'system' = 'system'): this {
    return this.#attach({ fields, texts: text === undefined ? [] : [text], role });
  }

  /** Instruction files besides those that are loaded from disk. */
  instructions(files: readonly attachments.InstructionFile[], changed: boolean = false): this {
    return this.#attach(attachments.instructions(files, changed));
  }

  /** A subfolder's CLAUDE.md, as loaded after a read there. */
  nestedInstructions(path: string): this {
    return this.#attach(attachments.nestedInstructions(this.files.recorded(path), this.#see(path)));
  }

  /** A change made outside the session, of which the model hears nothing. Null deletes the file. */
  changeOnDisk(path: string, content: string | null): this {
    this.#log.setting.now += 1000;
    this.files.write(path, content);
    return this;
  }

  /** The reminder that a file has changed since the model last had it. */
  remind(path: string): this {
    const before = this.tools.seen.get(path) ?? '';
    return this.#attach(attachments.changedFile(this.files.recorded(path), before, this.#see(path)));
  }

  localCommand(name: string, output: string): this {
    this.conversation.user(`<command-name>${name}</command-name>\n<command-args></command-args>`);
    this.conversation.user(`<local-command-stdout>${output}</local-command-stdout>`);
    return this;
  }

  compact(summary: string, options: CompactOptions = {}): this {
    const { generation } = this.#log.setting;
    const { trigger = 'auto', keepLast = generation !== 'A', reattach = [] } = options;
    this.conversation.compact(summary, trigger, keepLast);
    for (const path of reattach) {
      if (generation === 'D') this.#attach(attachments.fileReference(this.files.recorded(path)));
      else this.mention(path);
    }
    this.#loaded = null;
    return this.#startUp();
  }

  /** Goes back to before the last prompts, so that the next one starts a new branch. */
  rewind(prompts: number = 1): this {
    const [checkpoint] = this.#prompts.splice(-prompts);
    if (checkpoint) this.conversation.restore(checkpoint);
    if (this.#prompts.length === 0) this.#loaded = null;
    return this;
  }

  /** Exits and resumes: the next prompt brings the start-up files again if they have changed. */
  resume(): this {
    this.#resumed = true;
    return this;
  }

  idle(minutes: number): this {
    this.#log.setting.now += minutes * 60_000;
    return this;
  }

  switchModel(model: string): this {
    this.conversation.model = model;
    return this.localCommand('/model', `Set model to ${model}`);
  }

  changeTools({ add = [], remove = [] }: { add?: readonly ToolDefinition[]; remove?: readonly string[] }): this {
    const { tools, system } = this.conversation.head;
    this.conversation.head = { system, tools: [...tools.filter(({ name }) => !remove.includes(name)), ...add] };
    return this;
  }

  changeSystem(addition: string): this {
    const { tools, system } = this.conversation.head;
    this.conversation.head = { tools, system: system.with(-1, `${system.at(-1)}\n\n${addition}`) };
    return this;
  }

  /** An attempt that fails and leaves no error behind. Only a request log shows it. */
  failedAttempt(): this {
    this.conversation.request();
    return this;
  }

  /** A request that fails, and the reply that the client makes up for it. */
  apiError(text: string, status?: number): this {
    this.conversation.request();
    const usage = { input_tokens: 0, output_tokens: 0, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };
    const message = {
      id: this.#log.uuid(),
      role: 'assistant',
      model: '<synthetic>',
      content: [textBlock(text)],
      usage,
    };
    return this.record({ type: 'assistant', message, isApiErrorMessage: true, apiErrorStatus: status });
  }

  interrupt(): this {
    this.conversation.user([textBlock('[Request interrupted by user]')]);
    return this;
  }

  /** Any record, in the parent chain and with the usual envelope. It is in no request. */
  record(fields: JsonObject): this {
    this.#log.chain(fields);
    return this;
  }

  /** A line, exactly as given. */
  raw(line: string | JsonObject): this {
    this.#log.line(typeof line === 'string' ? line : JSON.stringify(line));
    return this;
  }

  #attach(attachment: attachments.Attachment): this {
    this.conversation.attach(attachment);
    return this;
  }

  #see(path: string): string {
    const content = this.files.read(path) ?? '';
    this.tools.seen.set(path, content);
    return content;
  }

  #startUp(): this {
    this.#attach(attachments.environment(this.#log.setting.cwd));
    if (this.#options.skills) this.#attach(attachments.skillListing(this.#options.skills));
    return this.#loadInstructions();
  }

  #loadInstructions(): this {
    const { memory = true } = this.#options;
    const files = this.files.startupInstructions().filter(({ type }) => memory || type !== 'AutoMem');
    const loaded = JSON.stringify(files);
    if (files.length > 0 && loaded !== this.#loaded) this.instructions(files, this.#loaded !== null);
    this.#loaded = loaded;
    return this;
  }
}
