import { type MouseEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import styles from './report.module.css';

interface PageProps {
  /** The service's rendering, in which all text is escaped. */
  html: string;
  /** The exhibit to bring into sight, counted from 1. */
  exhibit: number | null;
}

/**
 * The report as its reader will see it. A shadow tree keeps its styles apart and, unlike a frame, keeps the
 * window's keys working and its place in the page when the draft changes.
 */
export function Page({ html, exhibit }: PageProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: 'open' });
    root?.replaceChildren(
      ...new DOMParser().parseFromString(html, 'text/html').querySelectorAll('head > style, main > .page'),
    );
  }, [html]);
  const reveal = (id: string): void => host.current?.shadowRoot?.getElementById(id)?.scrollIntoView();
  useEffect(() => reveal(`exhibit-${exhibit}`), [exhibit]);
  const followLink = (event: MouseEvent): void => {
    const [link] = event.nativeEvent.composedPath();
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    reveal(link.hash.slice(1));
  };
  return <div ref={host} className={styles.page} onClickCapture={followLink} />;
}
