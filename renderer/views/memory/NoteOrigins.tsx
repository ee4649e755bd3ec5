import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { EvidenceBadge, Inline, LinkButton, Marked, Section } from '#renderer/ui/index.ts';
import { describeReach } from '#shared/memory/labels.ts';
import { Author } from './Author.tsx';
import styles from './memory.module.css';
import { openNote } from './places.ts';

interface NoteOriginsProps extends SessionProps {
  request?: string | null;
  text: string;
}

/** For a trace: the notes that could have told the model this text, and who wrote them. */
export function NoteOrigins({ session, request, text }: NoteOriginsProps): ReactNode {
  const origins = useApi(
    'memory.origins',
    { session, request: request ?? undefined, text },
    { keepPrevious: false },
  ).data;
  if (!origins?.length) return null;
  return (
    <Section title="From memory">
      {origins.map((origin) => (
        <div key={origin.note} className={styles.stack}>
          <Inline>
            <LinkButton title={origin.note} onClick={() => openNote(origin.note)}>
              {origin.name}
            </LinkButton>
            <span className="muted small">{describeReach(origin)}</span>
            <EvidenceBadge evidence={origin.evidence} />
          </Inline>
          <span className={`${styles.citation} mono`}>
            <span>
              <Marked text={origin.quote} mark={text} />
            </span>
          </span>
          {origin.author && <Author author={origin.author} />}
        </div>
      ))}
    </Section>
  );
}
