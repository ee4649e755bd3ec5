/// <reference lib="dom" />

/** These run inside the window, so that the driver's own delays are not measured. */

export type Action = { route: string } | { key: string };

/** From the action to the frame after which nothing is loading; with `until`, to the frame that shows that selector. */
export async function timeAction({ action, until }: { action: Action; until?: string }): Promise<number> {
  const frame = (): Promise<number> =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  const busy = (): boolean => document.querySelector('[data-fetching], [aria-busy=true]') !== null;
  const start = performance.now();
  if ('route' in action) location.assign(action.route);
  else document.body.dispatchEvent(new KeyboardEvent('keydown', { key: action.key, bubbles: true }));
  let end = await frame();
  while (until && !document.querySelector(until)) end = await frame();
  const shown = end;
  // A view can ask again once it has its first answer.
  for (let quiet = 0; quiet < 6;) {
    const wasBusy = busy();
    const now = await frame();
    if (wasBusy) end = now;
    quiet = wasBusy ? 0 : quiet + 1;
  }
  return (until ? shown : end) - start;
}

/** Frames a second while the list scrolls by `step` pixels a frame. */
export async function scrollRate({ list, step }: { list: string; step: number }): Promise<number> {
  const scroller = document.querySelector(list) as Element;
  const start = performance.now();
  let frames = 0;
  for (; performance.now() - start < 2000; frames++) {
    scroller.scrollTop += step;
    await new Promise(requestAnimationFrame);
  }
  return (frames * 1000) / (performance.now() - start);
}

/** The time, by the wall clock, of the first frame in which the list has more rows. */
export async function whenRowAdded(list: string): Promise<number> {
  const count = (): string | null | undefined => document.querySelector(list)?.getAttribute('aria-rowcount');
  const before = count();
  while (count() === before) await new Promise(requestAnimationFrame);
  return Date.now();
}

/** Since the page began to load, which is when its window was made. */
export async function whenShown(selector: string): Promise<number> {
  while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
  return performance.now();
}
