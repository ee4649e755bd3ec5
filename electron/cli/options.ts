import { resolve } from 'node:path';
import { expandHome } from '#electron/service/core/typed-path.ts';
import type { ServiceOptions } from '#electron/service/types.ts';
import type { PathMap } from '#shared/api/settings.ts';
import { UserError } from '#shared/user-error.ts';

/** `--root`, `--data` and `--map` as they were typed. */
export interface FolderOptions {
  root?: string[];
  data?: string;
  map?: string[];
}

/** An empty one, as from an unset variable, would mean the current folder. */
function folder(option: string, typed: string): string {
  if (typed === '') throw new UserError(`${option} needs a folder, and was given an empty one.`);
  return resolve(expandHome(typed));
}

function parseMap(map: string): PathMap {
  const [, from, to] = /^([^=]+)=(.+)$/.exec(map) ?? [];
  if (!from || !to) throw new UserError(`--map takes FROM=TO, not "${map}".`);
  return { from, to: folder('--map', to) };
}

export function resolveOptions({ root = [], data, map = [] }: FolderOptions): ServiceOptions {
  return {
    roots: root.map((typed) => folder('--root', typed)),
    data: data === undefined ? undefined : folder('--data', data),
    maps: map.map(parseMap),
  };
}

/** For an option that can be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
