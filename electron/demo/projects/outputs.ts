import { defineTool, type ToolDefinition } from '#electron/demo/writer/head.ts';
import { STORE_CASES, type Table, tables, testPath } from './stores.ts';

/** A steady stand-in for a measured figure. */
const figure = (seed: number, range: number): number => ((seed + 3) * 7919) % range;

export function passingTests(files: Record<string, readonly string[]>): string {
  const lines = Object.entries(files).flatMap(([file, cases]) =>
    cases.map((name) => ` ✓ ${file} > ${name} ${2 + figure(file.length + name.length, 40)}ms`),
  );
  return `${lines.join('\n')}\n\n Test Files  ${Object.keys(files).length} passed\n      Tests  ${lines.length} passed`;
}

export const passingStores = (done: readonly Table[]): string =>
  passingTests(Object.fromEntries(done.map((table) => [testPath(table), STORE_CASES])));

export const queryLog = (lines: number): string =>
  Array.from({ length: lines }, (_, at) => {
    const table = at % 3 === 0 ? tables[figure(at, tables.length)] : 'stock';
    const time = new Date(1000 * (33_000 + 7 * at)).toISOString().slice(11, 19);
    const duration = table === 'stock' ? 380 + figure(at, 600) : 1 + figure(at, 9);
    return `${time} [${4100 + figure(at, 12)}] duration: ${duration} ms  select from ${table} where deleted_at is null order by id desc`;
  }).join('\n');

/** An MCP server with the usual wealth of tools. */
export const TRACKER_TOOLS: ToolDefinition[] = ['ticket', 'comment', 'sprint', 'label', 'board'].flatMap((noun) =>
  ['list', 'get', 'create', 'update'].map((verb) =>
    defineTool(
      `mcp__tracker__${verb}_${noun}`,
      `Calls the team tracker to ${verb} a ${noun}. The workspace is taken from the connection, and the call is made with the rights of the signed-in account. Dates are in ISO 8601, and results come in pages of fifty.`,
      {
        project: 'The short key of the project, as it appears at the start of a ticket number.',
        id: `The ${noun}, by its number or its address.`,
        fields: `The fields of the ${noun} to set or return, by name.`,
        cursor: 'Where the page before ended.',
      },
    ),
  ),
);

export const POSTGRES_TOOLS: ToolDefinition[] = [
  defineTool('mcp__postgres__query', 'Runs one read-only SQL statement on the staging database.', { sql: 'The SQL.' }),
  defineTool('mcp__postgres__explain', 'Runs a statement and returns its plan with timings.', { sql: 'The SQL.' }),
];
