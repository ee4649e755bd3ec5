import { asString, type JsonObject } from '#shared/transcript/json.ts';
import { messageHash, sha256Hex } from '#shared/transcript/message-hash.ts';
import { countTokens } from './prompt-cache.ts';

type Role = 'user' | 'assistant' | 'system';

/** A block that waits for the next request. */
export interface Input {
  block: JsonObject;
  /** `record`: from a `user` record. `user` and `system`: an attachment's text, in that role. */
  via: 'record' | 'user' | 'system';
}

export interface Message {
  role: Role;
  content: readonly JsonObject[];
  hash: string;
  /** Whether the conversation's records spell it out, so that the request log needs no copy. */
  recorded: boolean;
  /** A hash of the messages up to and including this one, and their tokens. */
  chain: string;
  tokens: number;
}

export const textBlock = (text: string): JsonObject => ({ type: 'text', text });

export const blockTokens = (blocks: readonly JsonObject[]): number =>
  blocks.reduce(
    (sum, { text, thinking, content, input }) =>
      sum + countTokens(asString(text ?? thinking ?? content) ?? JSON.stringify(content ?? input ?? '')),
    0,
  );

export function pushMessage(messages: Message[], role: Role, content: readonly JsonObject[], recorded: boolean): void {
  const before = messages.at(-1);
  const hash = messageHash({ role, content });
  const tokens = (before?.tokens ?? 0) + blockTokens(content);
  messages.push({ role, content, hash, recorded, tokens, chain: sha256Hex(`${before?.chain}${hash}`) });
}

/** Groups waiting blocks as Claude Code does: results, then attachments, then typed text, then one system message. */
export function pushInputs(messages: Message[], inputs: readonly Input[]): void {
  const blocks = (via: Input['via']): JsonObject[] =>
    inputs.filter((input) => input.via === via).map(({ block }) => block);
  const [own, attached, system] = [blocks('record'), blocks('user'), blocks('system')];
  const results = own.filter(({ type }) => type === 'tool_result');
  const user = [...results, ...attached, ...own.filter((block) => !results.includes(block))];
  if (user.length > 0) pushMessage(messages, 'user', user, attached.length === 0 && own.length === results.length);
  if (system.length === 0) return;
  const joined = system.map(({ text }) => String(text).replace(/^<system-reminder>\n|\n<\/system-reminder>$/g, ''));
  pushMessage(messages, 'system', [textBlock(joined.join('\n\n'))], false);
}
