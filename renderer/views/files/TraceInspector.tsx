import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { Loaded, Notice, Scroll, Section } from '#renderer/ui/index.ts';
import { NoteOrigins } from '#renderer/views/memory/NoteOrigins.tsx';
import { PinButton } from '#renderer/views/report/PinButton.tsx';
import type { TraceHit } from '#shared/files/results.ts';
import { plural } from '#shared/format.ts';
import styles from './files.module.css';
import { Hit } from './Hit.tsx';
import { parseTrace } from './places.ts';

function Hits({
  title,
  hint,
  hits,
  request,
}: {
  title: string;
  hint?: string;
  hits: TraceHit[];
  request: string;
}): ReactNode {
  if (hits.length === 0) return null;
  return (
    <Section title={title} hint={hint}>
      <ol className={styles.hits}>
        {hits.map((hit, at) => (
          <Hit key={at} hit={hit} request={request} />
        ))}
      </ol>
    </Section>
  );
}

export function TraceInspector({ session, id }: SessionProps & { id: string }): ReactNode {
  const { at, text } = parseTrace(id);
  const query = useApi('files.trace', { session, at, text }, { keepPrevious: false });
  return (
    <Loaded query={query} label="Searching the context">
      {({ request, summary, hits, dropped, more }) => (
        <Scroll label="Trace">
          <Section title="Where did this come from?" actions={<PinButton pin={{ type: 'trace', session, text, at }} />}>
            <pre className={styles.traced}>{text}</pre>
            <Notice tone={(hits[0] ?? dropped[0])?.freshness.includes('outdated') ? 'warning' : 'neutral'}>
              {summary}
            </Notice>
          </Section>
          <NoteOrigins session={session} request={request} text={text} />
          <Hits title="In the context" hint="best match first" hits={hits} request={request} />
          {more > 0 && <p className="muted">And {plural(more, 'weaker match', 'weaker matches')}.</p>}
          <Hits title="Compacted or cleared away" hits={dropped} request={request} />
        </Scroll>
      )}
    </Loaded>
  );
}
