import { structuredPatch } from 'diff';
import type { JsonObject } from '#shared/transcript/json.ts';

export interface Attachment {
  fields: JsonObject & { type: string };
  /** What the model is sent, a block each; none for a record that is only kept. */
  texts: readonly string[];
  role: 'user' | 'system';
}

export interface InstructionFile {
  path: string;
  type: 'User' | 'Project' | 'Local' | 'Managed' | 'AutoMem';
  content: string;
}

export const numberLines = (lines: readonly string[], first: number): string =>
  lines.map((line, at) => `${first + at}\t${line}`).join('\n');

const SCOPE_NOTES: Record<InstructionFile['type'], string> = {
  User: 'instructions for all projects',
  Project: 'project instructions',
  Local: 'private project instructions',
  Managed: 'managed instructions',
  AutoMem: "user's auto-memory",
};

export function instructions(files: readonly InstructionFile[], changed: boolean): Attachment {
  const sections = files.map(({ path, type, content }) => `Contents of ${path} (${SCOPE_NOTES[type]}):\n\n${content}`);
  return {
    fields: { type: 'instructions', files, changed: changed || undefined },
    texts: [['These files hold standing instructions.', ...sections].join('\n\n')],
    role: 'user',
  };
}

export const nestedInstructions = (path: string, content: string): Attachment => ({
  fields: { type: 'nested_memory', path, content: { path, type: 'Project', content } },
  texts: [`Contents of ${path}:\n\n${content}`],
  role: 'user',
});

export function attachedFile(path: string, content: string): Attachment {
  const lines = content.split('\n');
  const file = { filePath: path, content, numLines: lines.length, startLine: 1, totalLines: lines.length };
  return {
    fields: { type: 'file', filename: path, content: { type: 'text', file } },
    texts: [
      `Called the Read tool with the following input: ${JSON.stringify({ file_path: path })}`,
      `Result of calling the Read tool:\n${numberLines(lines, 1)}`,
    ],
    role: 'user',
  };
}

export const fileReference = (path: string): Attachment => ({
  fields: { type: 'compact_file_reference', filename: path, pathOnly: true },
  texts: [`${path} was in use before the summary. Read it again if you need its text.`],
  role: 'user',
});

/** Numbered lines of the new text around each change. */
export function changedFile(path: string, before: string, after: string): Attachment {
  const lines = after.split('\n');
  const snippet = structuredPatch(path, path, before, after, '', '', { context: 8 })
    .hunks.map(({ newStart, newLines }) => numberLines(lines.slice(newStart - 1, newStart - 1 + newLines), newStart))
    .join('\n...\n');
  return {
    fields: { type: 'edited_text_file', filename: path, snippet },
    texts: [`Note: ${path} changed on disk since you last read it. The changed lines are now:\n${snippet}`],
    role: 'system',
  };
}

export const environment = (cwd: string): Attachment => ({
  fields: { type: 'environment', snapshot: { workingDirectory: cwd, isGitRepo: true, platform: 'linux' } },
  texts: [`# Environment\n - Working directory: ${cwd}\n - Platform: linux`],
  role: 'system',
});

/** `skills` maps each name to its description. */
export function skillListing(skills: Record<string, string>): Attachment {
  const names = Object.keys(skills);
  const content = names.map((name) => `- ${name}: ${skills[name]}`).join('\n');
  return {
    fields: { type: 'skill_listing', content, names, skillCount: names.length, isInitial: true },
    texts: [`Skills that you can use:\n\n${content}`],
    role: 'system',
  };
}

export const queuedPrompt = (prompt: string): Attachment => ({
  fields: { type: 'queued_command', prompt, commandMode: 'prompt', origin: { kind: 'human' } },
  texts: [`The user sent a new message while you were working:\n${prompt}`],
  role: 'system',
});
