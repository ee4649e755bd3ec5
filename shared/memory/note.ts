import { asObject, asString } from '#shared/transcript/json.ts';
import { frontmatter } from './frontmatter.ts';

/** A file of a memory folder, or an instruction file, as it is on disk. */
export interface TextFile {
  path: string;
  text: string;
}

export interface Note extends TextFile {
  /** Relative to its memory folder. */
  name: string;
}

interface NoteFields {
  type: string | null;
  description: string | null;
  originSession: string | null;
}

/** Newer versions of Claude Code move fields under `metadata`. */
export function noteFields(text: string): NoteFields {
  const top = frontmatter(text);
  const field = (key: string): string | null =>
    (asString(top[key]) ?? asString(asObject(top.metadata)[key]))?.trim() || null;
  return {
    type: field('type')?.toLowerCase() ?? null,
    description: field('description'),
    originSession: field('originSessionId'),
  };
}
