import { asArray, asObject, asString, isObject, type JsonObject } from './json.ts';

const LABEL_LENGTH = 120;

export function labelOf(text: string): string {
  if (text === '') return '';
  const start = text
    .slice(0, LABEL_LENGTH + 40)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
  return start.length > LABEL_LENGTH ? `${start.slice(0, LABEL_LENGTH - 1).toWellFormed()}…` : start;
}

export function countWide(text: string): number {
  let count = 0;
  const first = text.search(/[\u2e80-\ud7ff]/);
  for (let at = first < 0 ? text.length : first; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0x2e80 && code < 0xd800) count++;
  }
  return count;
}

/** 53 bits: for telling texts apart, not for proof. */
export function quickHash(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x9e3779b1);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A message's or result's content as blocks, whichever way it was written. */
export const blocksOf = (content: unknown): JsonObject[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content).map(asObject);

/** Keeps strings as they are, so that code in a value can be searched and read. */
export function fieldsText(value: unknown): string {
  if (Array.isArray(value)) return value.map(fieldsText).join('\n');
  if (!isObject(value)) return String(value ?? '');
  const fields = Object.keys(value).map((key) => {
    const text = fieldsText(value[key]);
    return `${key}:${text.includes('\n') ? '\n' : ' '}${text}`;
  });
  return fields.join('\n');
}

export function blockText(block: JsonObject): string {
  switch (block.type) {
    case 'text':
      return asString(block.text) ?? '';
    case 'thinking':
      return asString(block.thinking) ?? '';
    case 'tool_result':
      return contentText(block.content);
    case 'tool_reference':
      return asString(block.tool_name) ?? '';
    case 'image':
    case 'document':
    case 'redacted_thinking':
      return '';
    default:
      return fieldsText(block.input ?? block.content ?? block);
  }
}

export const contentText = (content: unknown): string =>
  typeof content === 'string' ? content : blocksOf(content).map(blockText).join('\n');

export const withoutReminderTags = (text: string): string =>
  text.replace(/^\s*<system-reminder>\n?/, '').replace(/\n?<\/system-reminder>\s{0,9}$/, '');
