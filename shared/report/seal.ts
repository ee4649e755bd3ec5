import { isObject } from '#shared/transcript/json.ts';
import { sha256Hex } from '#shared/transcript/message-hash.ts';

const sortKeys = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

export const sortedJson = (value: object): string => JSON.stringify(value, sortKeys);

/** Give it only what has been redacted. */
export const digest = (value: object): string => sha256Hex(sortedJson(value));
