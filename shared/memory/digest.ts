import { sha256Hex } from '#shared/transcript/message-hash.ts';
import { significantLines } from './markdown.ts';

/** A short fingerprint of what a text says. */
export const digest = (text: string): string => sha256Hex(significantLines(text).join('\n')).slice(0, 12);
