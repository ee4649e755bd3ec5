/** The model is shown a notebook's cells, not its JSON. Here they are one text, without their outputs. */

import { asStrings } from './json.ts';

export const isNotebook = (path: string): boolean => path.endsWith('.ipynb');

const joined = (sources: string[]): string => sources.map((source) => `# %%\n${source}\n`).join('');

const CELL =
  /<cell id="([^"]*)">(?:<cell_type>\w+<\/cell_type>)?(?:<language>[^<]*<\/language>)?(.*?)<\/cell id="\1">/gs;

/** Null for a result that shows no notebook. */
export const cellsRead = (result: string): string | null =>
  result.startsWith('<cell id="') ? joined([...result.matchAll(CELL)].map((cell) => cell[2] ?? '')) : null;

/** Text that is no notebook stays as it is. */
export function cellsSaved(json: string): string {
  try {
    const { cells } = JSON.parse(json);
    return joined(cells.map(({ source }: { source: unknown }) => asStrings([source].flat()).join('')));
  } catch {
    return json;
  }
}
