import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { ServiceOptions } from '#electron/service/types.ts';
import type { OpenRequest } from '#shared/desktop.ts';

/** What one start of the application asks for. */
export interface Launch {
  options: ServiceOptions;
  open?: OpenRequest;
}

/** `target` is a session's id or prefix, a transcript, or a folder of transcripts. */
export function openRequest(target: string): OpenRequest {
  const found = statSync(target, { throwIfNoEntry: false });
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
  const { root = [], data, map = [] } = parsed.values as { root?: string[]; data?: string; map?: string[] };
  const maps = map.map((text) => ({ from: text.slice(0, text.indexOf('=')), to: text.slice(text.indexOf('=') + 1) }));
  const [target] = parsed.positionals;
  return {
    options: { roots: root.map((folder) => resolve(folder)), data: data && resolve(data), maps },
    open: target ? openRequest(target) : undefined,
  };
}
