import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { EventLink, FindingCard, LinkButton, Loaded, Scroll, Section } from '#renderer/ui/index.ts';
import { NoteOrigins } from '#renderer/views/memory/NoteOrigins.tsx';
import type { Trace } from '#shared/files/results.ts';
import styles from './files.module.css';
import { HitHeading } from './Hit.tsx';
import { openTrace } from './places.ts';

function Term({ trace: { text, hits, dropped, bestCopy, request }, at }: { trace: Trace; at: string }): ReactNode {
  const sources = [
    ...new Map([hits[0], bestCopy, dropped[0]].flatMap((hit) => (hit ? [[hit.event, hit] as const] : []))).values(),
  ];
  return (
    <li className={styles.hit}>
      <div className={styles.term}>
        <pre className={styles.traced}>{text.trimEnd()}</pre>
        <LinkButton className="small" aria-label={`Trace ${text.slice(0, 60)}`} onClick={() => openTrace(at, text)}>
          Trace
        </LinkButton>
      </div>
      {sources.map((hit) => (
        <HitHeading key={hit.event} hit={hit} request={request} />
      ))}
      {sources.length === 0 && <span className="muted small">In nothing that the log shows it was sent</span>}
    </li>
  );
}

export function ExplainInspector({ session, id }: SessionProps & { id: string }): ReactNode {
  const query = useApi('files.explain', { session, at: id }, { keepPrevious: false });

  const back = (
    <EventLink inspect event={id}>
      Back to the event
    </EventLink>
  );
  return (
    <Loaded query={query} label="Searching the context">
      {({ request, traces, findings }) => (
        <Scroll label="Explanation">
          <Section title="Where its code and names came from" actions={back}>
            {traces.length === 0 && (
              <p className="muted">It holds no code or names. Select any of its text to trace that.</p>
            )}
            <ol className={styles.hits}>
              {traces.map((trace) => (
                <Term key={trace.text} trace={trace} at={id} />
              ))}
            </ol>
          </Section>
          {traces[0] && <NoteOrigins session={session} request={request} text={traces[0].text} />}
          <Section title="Findings in force at this request">
            {findings.length === 0 && <p className="muted">None.</p>}
            {findings.map((finding) => (
              <FindingCard key={finding.id} finding={finding} brief />
            ))}
          </Section>
        </Scroll>
      )}
    </Loaded>
  );
}
