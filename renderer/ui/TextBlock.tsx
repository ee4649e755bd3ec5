import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { plural } from '#shared/format.ts';
import { findMatches, type Span } from '#shared/timeline/matches.ts';
import { LinkButton } from './Button.tsx';
import styles from './text.module.css';

interface MarkedProps {
  text: string;
  /** Text to highlight wherever it occurs, in any case; or the spans to highlight, in order. */
  mark?: string | readonly Span[] | null;
}

const spansOf = ({ text, mark }: MarkedProps): readonly Span[] =>
  typeof mark === 'string' ? findMatches(text, mark) : (mark ?? []);

/** Inline text with highlights. */
export function Marked(props: MarkedProps): ReactNode {
  const { text } = props;
  const parts: ReactNode[] = [];
  let done = 0;
  for (const [start, end] of spansOf(props)) {
    if (end <= done) continue;
    parts.push(
      text.slice(done, Math.max(start, done)),
      <mark key={end}>{text.slice(Math.max(start, done), end)}</mark>,
    );
    done = end;
  }
  return [...parts, text.slice(done)];
}

/** Laying out more than this at once would be felt. */
const PORTION = 20_000;

interface TextBlockProps extends MarkedProps {
  /** In the text face and without a frame, for what a person wrote. */
  prose?: boolean;
  /** Scrolls to the first highlight. */
  reveal?: boolean;
}

/** Text exactly as it is, of any length: a long one is shown in portions, starting around its first highlight. */
export function TextBlock({ text, mark, prose = false, reveal = false }: TextBlockProps): ReactNode {
  const ref = useRef<HTMLPreElement>(null);
  const spans = useMemo(() => spansOf({ text, mark }), [text, mark]);
  const [extra, setExtra] = useState({ text, before: 0, after: 0 });
  const { before, after } = extra.text === text ? extra : { before: 0, after: 0 };
  const focus = spans[0]?.[0] ?? 0;
  const anchor = focus < PORTION * 0.9 ? 0 : focus - PORTION / 4;
  const [start, end] = [Math.max(0, anchor - before), Math.min(text.length, anchor + PORTION + after)];
  const shown = spans
    .filter(([from, to]) => to > start && from < end)
    .map(([from, to]): Span => [from - start, to - start]);
  useEffect(() => {
    if (reveal && spans.length > 0) ref.current?.querySelector('mark')?.scrollIntoView({ block: 'center' });
  }, [reveal, spans]);
  return (
    <pre ref={ref} className={styles.block} data-prose={prose}>
      {start > 0 && (
        <LinkButton className={styles.more} onClick={() => setExtra({ text, before: before * 2 + PORTION * 4, after })}>
          Show earlier text ({plural(start, 'character')})
        </LinkButton>
      )}
      <Marked text={text.slice(start, end)} mark={shown} />
      {end < text.length && (
        <LinkButton className={styles.more} onClick={() => setExtra({ text, before, after: after * 2 + PORTION * 4 })}>
          Show more ({plural(text.length - end, 'character')} left)
        </LinkButton>
      )}
    </pre>
  );
}
