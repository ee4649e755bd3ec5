import type { SearchHit } from '#shared/api/search.ts';
import { UserError } from '#shared/user-error.ts';

/** A place in the order of hits: newest first, then by key. */
export type Place = [time: number, key: string];

export interface Found {
  hit: SearchHit;
  /** The file that the hit is about. */
  path: string | undefined;
  place: Place;
}

export const compare = (a: Place, b: Place): number => b[0] - a[0] || (a[1] < b[1] ? -1 : Number(a[1] > b[1]));

export function parseCursor(cursor: string | undefined): Place {
  if (cursor === undefined) return [Number.POSITIVE_INFINITY, ''];
  const [, time, key = ''] = /^(-?[\d.]+) (.*)$/s.exec(cursor) ?? [];
  if (time === undefined) throw new UserError('That is not the cursor of a search.');
  return [Number(time), key];
}
