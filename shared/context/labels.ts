import type { Category } from './types.ts';

export const CATEGORY_LABELS: Record<Category, string> = {
  unrecorded: 'Not recorded',
  system: 'System prompt',
  tools: 'Built-in tools',
  mcp: 'MCP servers',
  skills: 'Skills',
  instructions: 'Instructions',
  memory: 'Memory',
  summary: 'Summaries',
  prompt: 'Prompts',
  reply: 'Replies',
  thinking: 'Thinking',
  file: 'Files',
  tool: 'Tool output',
  reminder: 'Reminders',
};
