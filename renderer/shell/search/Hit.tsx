import type { ReactNode } from 'react';
import { go, openEvent } from '#renderer/state/navigation.ts';
import { useSessionSummary } from '#renderer/state/session.ts';
import { EventKindLabel, Marked, Spacer } from '#renderer/ui/index.ts';
import type { SearchHit } from '#shared/api/search.ts';
import { formatDateTime } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import styles from './search.module.css';

export const hitKey = ({ session, event, source }: SearchHit): string =>
  `${session}:${event ?? `${source.file}:${source.line}`}`;

export function openHit({ session, event, source, snippet, match }: SearchHit): void {
  const mark = snippet.slice(...match);
  if (event) openEvent(event, { session, mark });
  else go({ session, selection: { kind: 'side-file', id: source.file }, params: { mark } });
}

/** Enough before the match to place it, and not so much that a narrow row cuts it off. */
const LEAD = 36;

export function Hit({ hit }: { hit: SearchHit }): ReactNode {
  const session = useSessionSummary(hit.session);
  const [start, end] = hit.match;
  const cut = start - Array.from(hit.snippet.slice(0, start)).slice(-LEAD).join('').length;
  return (
    <div className={styles.hit}>
      <div className="truncate mono">
        {cut > 0 && '…'}
        <Marked text={hit.snippet.slice(cut)} mark={[[start - cut, end - cut]]} />
      </div>
      <div className={styles.place}>
        {hit.event ? <EventKindLabel kind={hit.kind} /> : baseName(hit.source.file)}
        {hit.subagent && <span>in a subagent</span>}
        <span className="truncate">
          {hit.event ? session && `${baseName(session.project)} · ${session.title}` : hit.source.file}
        </span>
        <Spacer />
        <span className="numeric">{formatDateTime(hit.time)}</span>
      </div>
    </div>
  );
}
