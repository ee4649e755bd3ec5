import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { isObject, type JsonObject } from './json.ts';

export const sha256Hex = (text: string): string => sha256(utf8ToBytes(text)).toHex();

function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => key !== 'cache_control' && value[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`)}}`;
}

/** The name that the request log gives a message. */
export function messageHash(message: JsonObject, hash: (text: string) => string = sha256Hex): string {
  const { content } = message;
  return hash(
    canonicalJson({ ...message, content: typeof content === 'string' ? [{ type: 'text', text: content }] : content }),
  );
}
