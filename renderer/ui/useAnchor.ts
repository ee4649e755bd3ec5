import type { Virtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef } from 'react';

/** `stay` scrolls only if the row has left the view altogether. */
export type Alignment = 'auto' | 'center' | 'start' | 'end' | 'stay';

/** How long rows may go on changing height after the last of them has loaded. */
const SETTLING_MILLISECONDS = 600;

/**
 * Scrolls to a row and holds it there while the rows around it load and wrap, or until the user takes over.
 * Heights are only guesses until rows are drawn, so one scroll would miss.
 */
export function useAnchor(
  virtualizer: Virtualizer<HTMLDivElement, Element>,
): (index: number, align: Alignment) => void {
  const anchor = useRef<{ index: number; align: Alignment; until: number; loading: boolean } | null>(null);
  const { scrollElement } = virtualizer;
  const scroll = (index: number, align: Alignment): void => {
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    if (align !== 'stay') virtualizer.scrollToIndex(index, { align });
    else if (index < startIndex || index > endIndex) virtualizer.scrollToIndex(index);
  };

  useEffect(() => {
    const held = anchor.current;
    if (!held) return;
    if (held.loading) held.until = performance.now() + SETTLING_MILLISECONDS;
    held.loading = Boolean(scrollElement?.querySelector('[aria-busy=true]'));
    if (performance.now() < held.until) scroll(held.index, held.align);
    else anchor.current = null;
  }, [virtualizer.getTotalSize()]);

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['wheel', 'pointerdown', 'keydown']) {
      scrollElement?.addEventListener(type, () => (anchor.current = null), { passive: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [scrollElement]);

  return (index, align) => {
    anchor.current =
      index > 0 ? { index, align, until: performance.now() + SETTLING_MILLISECONDS, loading: false } : null;
    scroll(index, align);
  };
}
