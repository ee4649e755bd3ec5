/** Consecutive lines of a file. */
export interface LineRun {
  /** The number of the first, from 1. */
  start: number;
  lines: string[];
}

const NUMBERED = /^ *(\d+)[\t→]/;

/** The file's lines in a `cat -n` style listing. Unnumbered lines, such as reminders and gap marks, are not content. */
export function numberedRuns(listing: string): LineRun[] {
  const runs: LineRun[] = [];
  let run: LineRun | undefined;
  for (const line of listing.split(/\r?\n/)) {
    const prefix = NUMBERED.exec(line);
    if (!prefix) continue;
    const number = Number(prefix[1]);
    if (!run || number !== run.start + run.lines.length) {
      run = { start: number, lines: [] };
      runs.push(run);
    }
    run.lines.push(line.slice(prefix[0].length));
  }
  return runs;
}
