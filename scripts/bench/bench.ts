import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { formatBytes } from '#shared/format.ts';
import startDisplay from '#test/support/display.ts';
import { afterimage, benchArchive, benchSession } from './commands.ts';
import { parseFloor, ripgrepFloor } from './floors.ts';
import { heading, seconds, show, sizeOf, transcriptsUnder } from './measure.ts';
import { benchLaunchAndSearch, benchSessionViews } from './window.ts';

const TYPICAL_BYTES = 4e6;
const PARTS = ['commands', 'window', 'views'];

const options = new Command('npm run bench --')
  .description('Times the built command line and window on a Claude folder, which is only read.')
  .requiredOption('--root <dir>', 'a Claude folder')
  .option('--terms <terms...>', 'what to search for', ['xylophoneQuartz', 'calculateTot', 'error', '修改'])
  .addOption(
    new Option('--parts <parts...>', 'what to time besides indexing').choices([...PARTS, 'none']).default(PARTS),
  )
  .parse()
  .opts<{ root: string; terms: string[]; parts: string[] }>();

const scratch = mkdtempSync(join(tmpdir(), 'afterimage-bench-'));
const place = { root: resolve(process.env.INIT_CWD ?? '.', options.root), data: join(scratch, 'data') };
const stopDisplay = await startDisplay();
try {
  const projects = join(place.root, 'projects');
  const transcripts = transcriptsUnder(projects);
  const bytes = sizeOf(transcripts);
  console.log(
    `${formatBytes(bytes)} in ${transcripts.length} transcripts; ${availableParallelism()} × ${cpus()[0]?.model}; Node ${process.version}`,
  );
  heading('Floors');
  // First, since it also brings the files into the page cache.
  const ripgrep = ripgrepFloor(projects, options.terms[0] ?? '');
  const floor = parseFloor(projects);
  show('Split and `JSON.parse`, one thread', seconds(floor));
  show('ripgrep', ripgrep === null ? 'not installed' : seconds(ripgrep));
  benchArchive(place, { bytes, floor }, options.terms);

  const sessions: SessionSummary[] = JSON.parse(afterimage(place, ['sessions']).stdout);
  const nearest = (size: number): SessionSummary[] =>
    sessions.toSorted((a, b) => Math.abs(a.bytes - size) - Math.abs(b.bytes - size)).slice(0, 1);
  if (options.parts.includes('window')) await benchLaunchAndSearch(place, options.terms);
  const largest = nearest(bytes).filter((session) => session.bytes > 2 * TYPICAL_BYTES);
  for (const session of new Set([...nearest(TYPICAL_BYTES), ...largest])) {
    if (options.parts.includes('commands')) benchSession(place, session);
    if (options.parts.includes('views')) await benchSessionViews(scratch, session);
  }
} finally {
  stopDisplay();
  rmSync(scratch, { recursive: true, force: true });
}
