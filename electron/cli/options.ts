import { resolve } from 'node:path';
import type { ServiceOptions } from '#electron/service/types.ts';
import type { PathMap } from '#shared/api/settings.ts';
import { UserError } from '#shared/user-error.ts';

/** `--root`, `--data` and `--map` as they were typed. */
export interface FolderOptions {
  root?: string[];
  data?: string;
  map?: string[];
}

function parseMap(map: string): PathMap {
  const [, from, to] = /^([^=]+)=(.+)$/.exec(map) ?? [];
  if (!from || !to) throw new UserError(`--map takes FROM=TO, not "${map}".`);
  return { from, to: resolve(to) };
}

export function resolveOptions({ root = [], data, map = [] }: FolderOptions): ServiceOptions {
  return { roots: root.map((folder) => resolve(folder)), data: data && resolve(data), maps: map.map(parseMap) };
}

/** For an option that can be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
