import { sortedJson } from '#shared/transcript/json.ts';
import { sha256Hex } from '#shared/transcript/message-hash.ts';

/** Give it only what has been redacted. */
export const digest = (value: object): string => sha256Hex(sortedJson(value));
