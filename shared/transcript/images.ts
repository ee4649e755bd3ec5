import { asObject, asString } from './json.ts';
import { blocksOf } from './text.ts';
import type { History, HistoryEvent } from './types.ts';

/** Bitmaps only: an SVG can hold a script. */
export const IMAGE_URL = /^data:image\/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]*$/;

/** The images of an `image` event or a tool's result, as data URLs. */
export function imagesOf(history: History, event: HistoryEvent): string[] {
  if (event.kind !== 'image' && event.kind !== 'result') return [];
  const block = history.block(event);
  return (event.kind === 'image' ? [block] : blocksOf(block.content))
    .map(({ source }) => asObject(source))
    .map(({ media_type, data }) => `data:${asString(media_type)};base64,${asString(data) ?? ''}`)
    .filter((url) => IMAGE_URL.test(url));
}
