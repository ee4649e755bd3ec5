import type { ReactNode } from 'react';
import { go, openEvent } from '#renderer/state/navigation.ts';
import { copyText } from '#renderer/state/toasts.ts';
import { baseName } from '#shared/transcript/paths.ts';
import type { Source } from '#shared/transcript/types.ts';
import { LinkButton } from './Button.tsx';

interface EventLinkProps {
  event: string;
  /** Needed only for an event of another session. */
  session?: string;
  /** Text to highlight in it. */
  mark?: string;
  /** Shows it in the inspector and stays in this view. */
  inspect?: boolean;
  title?: string;
  children: ReactNode;
}

/** Opens an event in the timeline. */
export function EventLink({ event, session, mark, inspect, title, children }: EventLinkProps): ReactNode {
  const open = (): void =>
    inspect
      ? go({ session, selection: { kind: 'event', id: event }, params: { mark: mark ?? null } })
      : openEvent(event, { session, mark });
  return (
    <LinkButton title={title} onClick={open}>
      {children}
    </LinkButton>
  );
}

type SourceLinkProps = {
  source: Source;
  event?: string | null /** Leaves the file to the tooltip. */;
  lineOnly?: boolean;
} & Pick<EventLinkProps, 'session' | 'inspect'>;

/** A transcript's file and line. It opens `event` if given one, and otherwise copies the place. */
export function SourceLink({ source, event, lineOnly, ...rest }: SourceLinkProps): ReactNode {
  const place = `${source.file}:${source.line}`;
  const name = baseName(source.file).replace(/(?<=[\da-f]{8})[\da-f-]{8,}\.jsonl$/, '…');
  const text = <span className="small">{lineOnly ? `line ${source.line}` : `${name}:${source.line}`}</span>;
  return event ? (
    <EventLink event={event} title={place} {...rest}>
      {text}
    </EventLink>
  ) : (
    <LinkButton title={`Copy ${place}`} onClick={() => copyText(place, 'the file and line')}>
      {text}
    </LinkButton>
  );
}
