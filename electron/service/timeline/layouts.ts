import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Session } from '#shared/context/types.ts';
import { layOut, type Slot, type TextMatch } from '#shared/timeline/layout.ts';
import { literalPattern } from '#shared/timeline/matches.ts';
import { type Outline, outlineOf } from '#shared/timeline/outline.ts';
import type { Shape } from '#shared/timeline/types.ts';
import type { History } from '#shared/transcript/types.ts';

interface Layout {
  key: string;
  outline: Outline;
  slots: Slot[];
}

const latest = new WeakMap<Session, Layout>();

/** Whether each event contains a text, kept across appends, since a history only grows. */
const scans = new WeakMap<History, LRUCache<string, boolean[]>>();

/** A scan of a huge session lets other calls through this often. */
const SLICE_MILLISECONDS = 15;

async function scan(history: History, text: string, signal: AbortSignal): Promise<TextMatch> {
  const recent = scans.get(history) ?? new LRUCache({ max: 8 });
  const found = recent.get(text) ?? [];
  scans.set(history, recent.set(text, found));
  // While the user types, what lacks the start of the text need not be read again.
  const shorter = recent.get(text.slice(0, -1));
  const pattern = literalPattern(text);
  let pause = performance.now() + SLICE_MILLISECONDS;
  for (let event = history.events[found.length]; event; event = history.events[found.length]) {
    found.push(
      shorter?.[event.index] !== false &&
        (pattern.test(`${event.name ?? ''}\n${event.label}`) || pattern.test(history.text(event))),
    );
    if (performance.now() < pause) continue;
    await setImmediate();
    signal.throwIfAborted();
    pause = performance.now() + SLICE_MILLISECONDS;
  }
  return ({ index }) => found[index] === true;
}

export async function layoutOf(session: Session, shape: Shape, signal: AbortSignal): Promise<Layout> {
  const key = JSON.stringify(shape);
  const known = latest.get(session);
  if (known?.key === key) return known;
  const contains = shape.text ? await scan(session.history, shape.text, signal) : (): boolean => true;
  const outline = known?.outline ?? outlineOf(session.history);
  const layout = { key, outline, slots: layOut(outline, shape, contains) };
  latest.set(session, layout);
  return layout;
}
