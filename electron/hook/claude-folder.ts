import { homedir } from 'node:os';
import { join } from 'node:path';
import { canonicalPath } from '#shared/transcript/paths.ts';
import type { HookCall } from './hook.ts';

/** The Claude folder that the transcript lies in, and its project's folder there. */
export function claudeFolder({ transcript, options }: HookCall): { root: string; slug: string | undefined } {
  const [, root, slug] = /^(.+)\/projects\/([^/]+)\/[^/]+$/.exec(canonicalPath(transcript ?? '')) ?? [];
  return { root: root ?? options.roots[0] ?? process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), '.claude'), slug };
}
