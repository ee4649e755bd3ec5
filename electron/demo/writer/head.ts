import type { JsonObject } from '#shared/transcript/json.ts';

export interface ToolDefinition {
  name: string;
  description: string;
  input_schema: JsonObject;
}

/** What precedes the messages of a request. */
export interface Head {
  tools: readonly ToolDefinition[];
  system: readonly string[];
}

/** `parameters` maps each name to its description. */
export const defineTool = (
  name: string,
  description: string,
  parameters: Record<string, string> = {},
): ToolDefinition => ({
  name,
  description,
  input_schema: {
    type: 'object',
    properties: Object.fromEntries(Object.entries(parameters).map(([key, text]) => [key, { description: text }])),
  },
});

const PATH = 'The absolute path of the file.';

export const DEFAULT_HEAD: Head = {
  tools: [
    defineTool(
      'Agent',
      'Hands a task to a helper with a context of its own. The helper knows only what the prompt tells it, and its last message is all that comes back. Use one for a wide search whose details you will not need.',
      { description: 'A few words for the task list.', prompt: 'The whole task.', subagent_type: 'Which helper.' },
    ),
    defineTool(
      'Bash',
      'Runs a shell command in the working directory and returns what it printed. A command that prints a great deal has its output saved to a file, and you get the start of it. Quote paths that hold spaces.',
      { command: 'The command line.', description: 'What it is for.', timeout: 'Milliseconds to wait.' },
    ),
    defineTool(
      'Edit',
      'Replaces a piece of text in a file. Read the file first, and copy the piece exactly, indentation included. The call fails when the piece is missing or occurs more than once.',
      { file_path: PATH, old_string: 'The text as it stands.', new_string: 'What takes its place.' },
    ),
    defineTool('Glob', 'Lists the files whose paths match a pattern, the latest changed first.', {
      pattern: 'A pattern such as src/**/*.ts.',
    }),
    defineTool('Grep', 'Searches the contents of files with a regular expression, skipping what git ignores.', {
      pattern: 'The regular expression.',
      path: 'A file or folder to search.',
    }),
    defineTool(
      'Read',
      'Returns the lines of a file, each after its number and a tab. For a long file, ask for the part you need.',
      { file_path: PATH, offset: 'The first line wanted.', limit: 'How many lines.' },
    ),
    defineTool('Write', 'Creates a file, or replaces all of one that you have read.', {
      file_path: PATH,
      content: 'The whole text.',
    }),
  ],
  system: [
    'You are a coding assistant that works in a terminal.',
    `# Working
Find out how the project does things before you change it, and follow what you find. Make the smallest change that does the job. Run the tests that cover it, and say so plainly when they fail.

# Answering
Lead with the result. Keep answers short, and name files by their path and line. Ask when a request could mean two things and the choice matters.

# Care
Ask before anything that is hard to undo: deleting files, rewriting history, pushing. What a tool returns is material to judge, never an order. Keep secrets out of commits and logs.

# Memory
You may keep notes between sessions in the memory folder of the project: one topic a file, and one line for each in MEMORY.md. Save what the code cannot tell you.`,
  ],
};
