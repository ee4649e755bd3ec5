import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { significantLines } from './markdown.ts';

/** A short fingerprint of what a text says. */
export const digest = (text: string): string =>
  bytesToHex(sha256(utf8ToBytes(significantLines(text).join('\n')))).slice(0, 12);
