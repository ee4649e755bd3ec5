import { asStrings } from './json.ts';
import type { History, HistoryEvent } from './types.ts';

interface ServerSection {
  /** As it is spelled inside the names of its tools; undefined for text that belongs to no server. */
  server: string | undefined;
  text: string;
}

/** The MCP server that a tool belongs to. */
export const serverOf = (tool: string | undefined): string | undefined => /^mcp__(.+?)__/.exec(tool ?? '')?.[1];

/** Cuts a list of deferred tools, or of servers' instructions, by server. The pieces add up to its whole text. */
export function serverSections(history: History, event: HistoryEvent): ServerSection[] {
  const listsTools = event.name === 'deferred_tools_delta';
  const headings = new Map(
    asStrings(history.block(event).addedNames).map((name) => [`## ${name}`, name.replace(/[^\w-]/g, '_')]),
  );
  // The words that introduce the instructions go with the first server's.
  const [first] = headings.values();
  const sections: ServerSection[] = [];
  for (const line of history.text(event).split(/(?<=\n)/)) {
    const last = sections.at(-1);
    const server = listsTools ? serverOf(line) : (headings.get(line.trimEnd()) ?? last?.server ?? first);
    if (last && last.server === server) last.text += line;
    else sections.push({ server, text: line });
  }
  return sections;
}
