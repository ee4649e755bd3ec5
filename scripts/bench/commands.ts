import { join } from 'node:path';
import { packageFolder } from '#bin/runtimes.js';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { formatBytes } from '#shared/format.ts';
import { filesUnder, heading, medianTime, type Run, seconds, show, sizeOf, timed } from './measure.ts';

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak "+process.resourceUsage().maxRSS))';

export interface Place {
  root: string;
  data: string;
}

export const afterimage = ({ root, data }: Place, args: string[], input?: string): Run =>
  timed(
    process.execPath,
    [
      '--import',
      PRINT_PEAK,
      join(packageFolder, 'bin/afterimage.js'),
      '--root',
      root,
      '--data',
      data,
      '--json',
      ...args,
    ],
    input,
  );

const peak = ({ stderr }: Run): string => formatBytes(Number(/peak (\d+)/.exec(stderr)?.[1]) * 1024);

export function benchArchive(place: Place, input: { bytes: number; floor: number }, terms: string[]): void {
  const againstFloor = ({ ms }: Run): string => `${seconds(ms)}, ${(ms / input.floor).toFixed(2)}× the parse floor`;
  heading('Command line');
  const index = afterimage(place, ['index']);
  show('First index', againstFloor(index));
  show('Peak memory while indexing', peak(index));
  const findings = afterimage(place, ['findings']);
  show('Findings for every session', `${againstFloor(findings)}, peak ${peak(findings)}`);
  show('Archive size', `${(sizeOf(filesUnder(place.data)) / input.bytes).toFixed(2)} of the input`);
  for (const args of [['index'], ['sessions'], ['findings'], ['cost'], ...terms.map((term) => ['search', term])]) {
    show(`\`${args.join(' ')}\`, nothing changed`, seconds(medianTime(() => afterimage(place, args))));
  }
}

export function benchSession(place: Place, { id, bytes, file, cwd }: SessionSummary): void {
  heading(`Commands on a session of ${formatBytes(bytes)}`);
  const last = JSON.parse(afterimage(place, ['requests', id]).stdout).at(-1)?.id;
  const commands = [
    ['events', id],
    ['context', id, '--at', last],
    ['files', id],
    ['trace', id, 'return', '--at', last],
    ['compactions', id],
    ['requests', id],
    ['findings', id],
    ['report', id, '--format', 'html', '--out', join(place.data, '..', 'report.html')],
    ['verify', join(place.data, '..', 'report.html')],
  ];
  for (const args of commands) show(`\`${args[0]}\``, seconds(medianTime(() => afterimage(place, args), 3)));
  for (const event of [
    { hook_event_name: 'UserPromptSubmit' },
    { hook_event_name: 'SessionStart', source: 'compact' },
  ]) {
    const input = JSON.stringify({ ...event, session_id: id, transcript_path: file, cwd });
    show(`\`hook\`, ${event.hook_event_name}`, seconds(medianTime(() => afterimage(place, ['hook'], input), 3)));
  }
}
