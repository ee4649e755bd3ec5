import { join } from 'node:path';
import type { JsonObject } from '#shared/transcript/json.ts';
import * as attachments from './attachments.ts';
import { Conversation, type Overrides } from './conversation.ts';
import type { Disk } from './disk.ts';
import { Log } from './log.ts';
import { textBlock } from './messages.ts';
import { type LineRange, type Outcome, refusal, type ToolCall, Tools } from './tools.ts';

interface Task {
  description: string;
  prompt: string;
  type?: string;
  model?: string;
  /** The call returns at once, and the report follows as a notification. */
  background?: boolean;
}

const TOOL_MS = 400;

/** What the model does, in the main conversation or as a subagent. Each reply or tool call is one request. */
export class Actor {
  protected readonly conversation: Conversation;
  protected readonly files: Disk;
  protected readonly tools: Tools;
  #opening: JsonObject[] = [];
  #overrides: Overrides = {};
  #batch: ToolCall[] | null = null;
  #notifications: string[] = [];
  #lastReply = '';

  constructor(conversation: Conversation, files: Disk) {
    this.conversation = conversation;
    this.files = files;
    this.tools = new Tools(files, conversation.log);
  }

  /** The ids of its requests so far. */
  get requests(): readonly string[] {
    return this.conversation.responses;
  }

  get lastRequest(): string {
    return this.requests.at(-1) ?? '';
  }

  /** Opens the next response with thinking. */
  think(thinking: string): this {
    this.#opening.push({ type: 'thinking', thinking, signature: this.conversation.log.id('sig') });
    return this;
  }

  /** Opens the next response with text, as before a tool call. */
  say(text: string): this {
    this.#opening.push(textBlock(text));
    return this;
  }

  /** Sets fields of the next response, such as its usage or diagnostics. */
  override(overrides: Overrides): this {
    this.#overrides = overrides;
    return this;
  }

  reply(text: string): this {
    this.#lastReply = text;
    this.#respond([textBlock(text)]);
    return this;
  }

  read(path: string, range?: LineRange): this {
    return this.#call(this.tools.read(path, range));
  }

  /** Changes the real file. It fails, or recovers from a stale copy, just as the real tool would. */
  edit(path: string, before: string, after: string): this {
    return this.#call(this.tools.edit(path, before, after));
  }

  failedEdit(path: string, before: string, after: string, error: string): this {
    return this.#call({ ...this.tools.edit(path, before, after), run: () => refusal(error) });
  }

  write(path: string, content: string): this {
    return this.#call(this.tools.write(path, content));
  }

  bash(command: string, output: string = '', exitCode: number = 0): this {
    return this.#call(this.tools.bash(command, output, exitCode));
  }

  tool(name: string, input: JsonObject, result: string | Outcome): this {
    return this.#call({ name, input, run: () => (typeof result === 'string' ? { content: result } : result) });
  }

  /** The calls made inside go into one response. */
  parallel(calls: (actor: this) => void): this {
    const batch: ToolCall[] = [];
    this.#batch = batch;
    calls(this);
    this.#batch = null;
    return this.#run(batch);
  }

  /** The subagent's last reply is its report. */
  subagent(task: Task, work: (agent: Actor) => void): this {
    const { description, prompt, type = 'general-purpose' } = task;
    const run = (toolUseId: string): Outcome => {
      const agent = this.#spawn(task, type, toolUseId);
      work(agent);
      const agentId = agent.conversation.log.agent;
      if (!task.background) {
        const content = [textBlock(agent.#lastReply)];
        return { content, detail: { status: 'completed', agentId, agentType: type, prompt, content } };
      }
      this.#notifications.push(
        `<task-notification>\n<task-id>${agentId}</task-id>\n<tool-use-id>${toolUseId}</tool-use-id>\n<status>completed</status>\n<result>${agent.#lastReply}</result>\n</task-notification>`,
      );
      const content = [textBlock(`The agent is at work in the background.\nagentId: ${agentId}`)];
      return { content, detail: { isAsync: true, status: 'async_launched', agentId, description, prompt } };
    };
    return this.#call({ name: 'Agent', input: { subagent_type: type, description, prompt }, run });
  }

  #spawn({ description, prompt, model }: Task, agentType: string, toolUseId: string): Actor {
    const parent = this.conversation;
    const { setting } = parent.log;
    const id = parent.log.id('a', 16);
    const stem = join(this.files.project, setting.session, 'subagents', `agent-${id}`);
    const head = { ...parent.head, system: ['You are a helper with one task.', 'End with a short report.'] };
    const conversation = new Conversation(new Log(`${stem}.jsonl`, setting, id), model ?? parent.model, head, '5m');
    this.files.write(`${stem}.meta.json`, JSON.stringify({ agentType, description, toolUseId }));
    conversation.user(prompt);
    conversation.attach(attachments.environment(setting.cwd));
    return new Actor(conversation, this.files);
  }

  #call(call: ToolCall): this {
    if (!this.#batch) return this.#run([call]);
    this.#batch.push(call);
    return this;
  }

  #run(batch: readonly ToolCall[]): this {
    const { log } = this.conversation;
    const calls = batch.map((call) => ({ ...call, id: log.id('toolu_01') }));
    const blocks = calls.map(({ id, name, input }) => ({ type: 'tool_use', id, name, input }));
    const uuids = this.#respond(blocks).slice(-calls.length);
    for (const [at, { id, run }] of calls.entries()) {
      log.setting.now += TOOL_MS;
      const { content, failed, detail } = run(id);
      this.conversation.user([{ type: 'tool_result', tool_use_id: id, content, is_error: failed }], {
        parentUuid: uuids[at],
        sourceToolAssistantUUID: uuids[at],
        toolUseResult: detail,
      });
    }
    for (const text of this.#notifications.splice(0)) {
      this.conversation.user(text, { origin: { kind: 'task-notification' } });
    }
    return this;
  }

  #respond(blocks: readonly JsonObject[]): string[] {
    const uuids = this.conversation.respond([...this.#opening.splice(0), ...blocks], this.#overrides);
    this.#overrides = {};
    return uuids;
  }
}
