import type { ReactNode } from 'react';
import { EventLink, EvidenceBadge, Facts, Inline, SourceLink } from '#renderer/ui/index.ts';
import { formatDateTime } from '#shared/format.ts';
import { describeCommit } from '#shared/memory/labels.ts';
import type { Authorship } from '#shared/memory/types.ts';

/** The session that wrote a note, and the user's words that it drew on. */
export function Author({ author }: { author: Authorship }): ReactNode {
  const { session, event, source, title, time, prompt, fromSummary } = author;
  return (
    <Facts
      facts={{
        'Written in': (
          <Inline>
            <EventLink session={session} event={event}>
              {title}
            </EventLink>
            <span className="muted">{formatDateTime(time)}</span>
            <EvidenceBadge evidence="recorded" />
            <SourceLink source={source} event={event} session={session} />
          </Inline>
        ),
        'The user said': prompt && (
          <>
            <EventLink session={session} event={prompt.event}>
              “{prompt.text}”
            </EventLink>
            {fromSummary && (
              <p className="muted">These words had been compacted away, so the note was drawn from the summary.</p>
            )}
          </>
        ),
        Branch: describeCommit(author),
      }}
    />
  );
}
