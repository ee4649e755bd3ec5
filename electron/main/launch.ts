import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { attempt } from '#bin/runtimes.js';
import { type FolderOptions, resolveOptions } from '#electron/cli/options.ts';
import type { ServiceOptions } from '#electron/service/types.ts';
import type { OpenRequest } from '#shared/desktop.ts';

/** What one start of the application asks for. */
export interface Launch {
  options: ServiceOptions;
  open?: OpenRequest;
}

/** `target` is a session's id or prefix, a transcript, or a folder of transcripts. */
export function openRequest(target: string): OpenRequest {
  const found = attempt(() => statSync(target));
  if (found?.isDirectory()) return { kind: 'import', path: resolve(target) };
  return { kind: 'session', reference: found ? resolve(target) : target };
}

export function launchArguments({ roots, data, maps }: ServiceOptions, target?: string): string[] {
  return [
    ...roots.map((root) => `--root=${root}`),
    ...(data ? [`--data=${data}`] : []),
    ...maps.map(({ from, to }) => `--map=${from}=${to}`),
    ...(target ? ['--', target] : []),
  ];
}

/** Not strict, since Chromium's switches share the command line. */
export function parseLaunch(args: string[]): Launch {
  const list = { type: 'string', multiple: true } as const;
  const parsed = parseArgs({ args, strict: false, options: { root: list, data: { type: 'string' }, map: list } });
  const [target] = parsed.positionals;
  return { options: resolveOptions(parsed.values as FolderOptions), open: target ? openRequest(target) : undefined };
}
