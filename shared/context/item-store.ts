import { loadedFiles } from '#shared/transcript/file-actions.ts';
import { type LogRecord, partOf } from '#shared/transcript/log-record.ts';
import { baseName, isMemoryPath } from '#shared/transcript/paths.ts';
import { CLEARED_RESULT, promptHead, type ToolDefinition } from '#shared/transcript/prompt-parts.ts';
import { serverOf, serverSections } from '#shared/transcript/server-sections.ts';
import { type SessionLog, sourceOf } from '#shared/transcript/session-log.ts';
import { countWide, labelOf, quickHash } from '#shared/transcript/text.ts';
import type { EventKind, HistoryEvent, Source } from '#shared/transcript/types.ts';
import { type TextSize, tokenEstimator } from './estimate.ts';
import type { Category, Item } from './types.ts';

const CATEGORY_OF_KIND: Partial<Record<EventKind, Category>> = {
  prompt: 'prompt',
  task: 'prompt',
  image: 'prompt',
  reply: 'reply',
  thinking: 'thinking',
  summary: 'summary',
  skill: 'skills',
  instructions: 'instructions',
  file: 'file',
  edit: 'file',
  write: 'file',
  'memory-write': 'memory',
  notification: 'tool',
};

export function categoryOf(event: HistoryEvent): Category {
  if (event.call?.kind === 'read' && !event.failed) return isMemoryPath(event.path ?? '') ? 'memory' : 'file';
  if (event.name === 'mcp_instructions_delta') return 'mcp';
  if (event.name === 'deferred_tools_delta' || event.name === 'agent_listing_delta') return 'tools';
  return CATEGORY_OF_KIND[event.kind] ?? (event.toolUseId === undefined ? 'reminder' : 'tool');
}

const sizeOf = (text: string): TextSize => ({ chars: text.length, wide: countWide(text) });

/** A recorded system prompt and tool list; `tools` is null where the record lacks them. */
export interface Head {
  tools: Item[] | null;
  system: Item[];
}

/** Makes each item once, so that requests share it, and knows its text. */
export class ItemStore {
  readonly #log: SessionLog;
  readonly #ofEvent: Item[][] = [];
  readonly #byId = new Map<string, Item>();
  readonly #texts = new WeakMap<Item, string>();
  readonly #heads = new Map<LogRecord, Head>();
  readonly #deferredTools = new Map<string, Item>();
  #model = '';
  #estimate = tokenEstimator('');

  constructor(log: SessionLog) {
    this.#log = log;
  }

  /** Items made from now on are estimated for this model. */
  useModel(model: string): void {
    if (model !== this.#model) [this.#model, this.#estimate] = [model, tokenEstimator(model)];
  }

  text(item: Item): string {
    return this.#texts.get(item) ?? (item.event ? this.#log.text(item.event) : '');
  }

  of(event: HistoryEvent): Item[] {
    this.#ofEvent[event.index] ??= this.#make(event);
    return this.#ofEvent[event.index] as Item[];
  }

  /** The definitions of the deferred tools that a result brings in. */
  toolsLoadedBy(event: HistoryEvent): Item[] {
    const names = event.kind === 'result' ? partOf(this.#log.recordOf(event), event).loadsTools : undefined;
    return names?.flatMap((name) => this.#deferredTools.get(name) ?? []) ?? [];
  }

  /** The same block with other text, as when a result was cleared. */
  variant(item: Item, text: string, evidence: Item['evidence']): Item {
    const state = text === CLEARED_RESULT ? 'cleared' : text.startsWith('<persisted-output>') ? 'preview' : item.state;
    return this.#withText({ ...item, id: `${item.id}#${quickHash(text).toString(36)}`, state, evidence }, text);
  }

  /** Text that only the request log holds. */
  loose(id: string, category: Category, text: string, source: Source): Item {
    return this.#withText({ ...bareItem(id, category, 'messages', source), label: labelOf(text) }, text);
  }

  head(record: LogRecord, log: SessionLog = this.#log): Head {
    let head = this.#heads.get(record);
    if (head) return head;
    const { tools, system } = promptHead(log.fields(record));
    const source = sourceOf(record);
    for (const tool of tools ?? []) if (tool.deferred) this.#deferredTools.set(tool.name, this.#tool(tool, source));
    head = {
      tools: tools?.filter((tool) => !tool.deferred).map((tool) => this.#tool(tool, source)) ?? null,
      system: system.map((text) => {
        const item = bareItem(`system:${quickHash(text).toString(36)}`, 'system', 'system', source);
        return this.#withText({ ...item, label: labelOf(text) }, text);
      }),
    };
    this.#heads.set(record, head);
    return head;
  }

  #tool({ name, text, deferred }: ToolDefinition, source: Source): Item {
    const server = serverOf(name);
    const id = `${deferred ? 'deferred' : 'tool'}:${quickHash(text).toString(36)}`;
    const item = bareItem(id, server ? 'mcp' : 'tools', deferred ? 'messages' : 'tools', source);
    return this.#withText({ ...item, label: name, name, server }, text);
  }

  #withText(item: Item, text: string): Item {
    const known = this.#byId.get(item.id);
    if (known) return known;
    item.estimate = this.#estimate(sizeOf(text));
    this.#byId.set(item.id, item);
    this.#texts.set(item, text);
    return item;
  }

  #make(event: HistoryEvent): Item[] {
    const record = this.#log.recordOf(event);
    const part = partOf(record, event);
    const item: Item = {
      id: event.origin,
      category: categoryOf(event),
      label: event.call?.label || event.label,
      name: event.name,
      path: event.path,
      server: serverOf(event.name),
      section: 'messages',
      event,
      state: part.spill === undefined ? 'intact' : 'preview',
      // Without its rendered text, that an attachment was sent is known only from how the client behaves.
      evidence:
        record.entry.type === 'user' || record.entry.type === 'assistant' || part.rendered ? 'recorded' : 'inferred',
      source: event.source,
      estimate: this.#estimate(part),
    };
    if (event.kind === 'instructions') return this.#perFile(item, event);
    return event.name === 'mcp_instructions_delta' || event.name === 'deferred_tools_delta'
      ? this.#perServer(item, event)
      : [item];
  }

  #perServer(whole: Item, event: HistoryEvent): Item[] {
    const items = serverSections(this.#log, event).map(({ server, text }, index) =>
      this.#withText({ ...whole, id: `${whole.id}#${index}`, server, category: server ? 'mcp' : whole.category }, text),
    );
    return items.length > 0 ? items : [whole];
  }

  /** Cuts a reminder that holds several instruction files at the line that introduces each. */
  #perFile(whole: Item, event: HistoryEvent): Item[] {
    const text = this.#log.text(event);
    const files = loadedFiles(this.#log, event);
    let searched = 0;
    const starts = files.map(({ path, content }, index) => {
      const found = [path, content ?? path].map((mark) => text.indexOf(mark, searched)).filter((at) => at >= 0);
      const start = index === 0 ? 0 : Math.max(searched, text.lastIndexOf('\n', Math.min(...found, text.length)) + 1);
      const body = content ? text.indexOf(content, start) : -1;
      searched = body < 0 ? start : body + (content?.length ?? 0);
      return start;
    });
    const items = files.map(({ path, scope }, index) => {
      const category = scope === 'AutoMem' ? 'memory' : 'instructions';
      const item: Item = { ...whole, id: `${whole.id}#${index}`, category, path, label: baseName(path) };
      return this.#withText(item, text.slice(starts[index], starts[index + 1]));
    });
    return items.length > 0 ? items : [whole];
  }
}

function bareItem(id: string, category: Category, section: Item['section'], source: Source | null): Item {
  return { id, category, label: '', section, event: null, state: 'intact', evidence: 'recorded', source, estimate: 0 };
}

export const REMAINDER: Item = {
  ...bareItem('unrecorded', 'unrecorded', 'system', null),
  label: 'Sent, but not in the log',
  evidence: 'unverified',
};
