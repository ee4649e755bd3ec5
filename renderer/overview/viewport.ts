/** The stretch of a conversation that is in sight, in requests: request `n` spans from `n` to `n + 1`. */
export interface Viewport {
  start: number;
  span: number;
}

const LEAST_SPAN = 8;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Kept inside a conversation of `count` requests. Null is all of it, and goes on being so as it grows. */
export function fit({ start, span }: Viewport, count: number): Viewport | null {
  const fitted = Math.max(span, LEAST_SPAN);
  return Math.round(fitted) >= count ? null : { start: clamp(start, 0, count - fitted), span: fitted };
}

/** Zooms in by `factor`, with `anchor` staying where it is on screen. */
export function zoomed({ start, span }: Viewport, factor: number, anchor: number): Viewport {
  const next = Math.max(span / factor, LEAST_SPAN);
  return { start: anchor - ((anchor - start) * next) / span, span: next };
}

/** Moved as little as brings a request into sight. */
export const revealing = ({ start, span }: Viewport, at: number): Viewport => ({
  start: clamp(start, at + 1 - span, at),
  span,
});

/** How far across a position lies, from 0 to 1. */
export const across = ({ start, span }: Viewport, position: number): number => (position - start) / span;

/** Requests `first` to `last` share the pixels from `left` to `right`. */
export interface Slice {
  first: number;
  last: number;
  left: number;
  right: number;
}

/** One slice a request, or one a pixel where requests are narrower than that. */
export function slices(viewport: Viewport, count: number, width: number): Slice[] {
  const step = Math.ceil(viewport.span / width);
  const end = Math.min(count, Math.ceil(viewport.start + viewport.span));
  const result: Slice[] = [];
  // Slices start at multiples of the step, so that they do not shimmer while panning.
  for (let first = Math.floor(viewport.start / step) * step; first < end; first += step) {
    const next = Math.min(first + step, count);
    result.push({
      first,
      last: next - 1,
      left: width * across(viewport, first),
      right: width * across(viewport, next),
    });
  }
  return result;
}

/** The least of 1, 2, 5, 10, 20… that is at least `rough`. */
export function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(rough, 1)));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
}
