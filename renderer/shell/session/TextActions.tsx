import { type ReactNode, useEffect, useState } from 'react';
import { FEATURES } from '#renderer/shell/features.ts';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useRoute } from '#renderer/state/navigation.ts';
import { useElementSize } from '#renderer/ui/index.ts';
import styles from './Session.module.css';

interface Picked {
  event: string;
  text: string;
  box: DOMRect;
}

function pickedText(): Picked | null {
  const selection = getSelection();
  const text = selection?.toString().trim();
  if (!selection || !text) return null;
  const range = selection.getRangeAt(0);
  const start = range.startContainer;
  const holder = (start instanceof Element ? start : start.parentElement)?.closest<HTMLElement>('[data-event-id]');
  return holder?.dataset.eventId ? { event: holder.dataset.eventId, text, box: range.getBoundingClientRect() } : null;
}

/** Floats each feature's buttons under text selected inside an element that has `data-event-id`. */
export function TextActions({ session }: SessionProps): ReactNode {
  const [picked, setPicked] = useState<Picked | null>(null);
  const [ref, { width }] = useElementSize();
  const view = useRoute((route) => route.view);
  const selected = useRoute((route) => route.selection?.id);
  const event = useApi('timeline.event', picked && { session, event: picked.event }, { keepPrevious: false }).data
    ?.event;

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    let dragging = false;
    const update = (): void => setPicked(dragging ? null : pickedText());
    const drag = ({ type }: Event): void => {
      dragging = type === 'pointerdown';
      if (!dragging) update();
    };
    document.addEventListener('selectionchange', update, options);
    document.addEventListener('scroll', update, options);
    for (const type of ['pointerdown', 'pointerup']) document.addEventListener(type, drag, options);
    return () => listening.abort();
  }, []);
  // Removing the selected text from the page raises no event.
  useEffect(() => setPicked(pickedText()), [view, selected]);

  if (!picked || !event) return null;
  const left = Math.max(8, Math.min(picked.box.left, innerWidth - width - 20));
  return (
    <div
      ref={ref}
      role="toolbar"
      aria-label="Selected text"
      className={styles.textActions}
      style={{ left, top: Math.min(picked.box.bottom + 6, innerHeight - 44) }}
      onMouseDown={(press) => press.preventDefault()}
    >
      {FEATURES.map(
        ({ id, TextActions: Actions }) =>
          Actions && <Actions key={id} session={session} event={event} text={picked.text} />,
      )}
    </div>
  );
}
