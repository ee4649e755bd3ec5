import type { ComponentType } from 'react';
import type { EventInfo } from '#shared/api/timeline.ts';
import type { MethodName } from '#shared/api.ts';
import type { Finding } from '#shared/findings/finding.ts';

export interface SessionProps {
  session: string;
}

export interface EventProps extends SessionProps {
  event: EventInfo;
}

/** A tab of the inspector, for the events that it applies to. */
interface EventTab {
  title: string;
  applies(event: EventInfo): boolean;
  /** Whether the inspector opens on it. */
  leads?: boolean;
  Panel: ComponentType<EventProps>;
}

/** The default export of `renderer/views/NAME/index.tsx`. */
export interface Feature {
  View: ComponentType<SessionProps>;
  /** A method that takes only the session, and is called ahead of the view. One that `blocks` holds up other calls. */
  slowCall?: { name: MethodName; blocks: boolean };
  /** The inspector's content for each kind of selection that the feature makes. */
  inspectors?: Record<string, ComponentType<SessionProps & { id: string }>>;
  eventTabs?: EventTab[];
  /** Buttons under the heading of an inspected event. */
  EventActions?: ComponentType<EventProps>;
  /** Buttons beside text that the user has selected in an event, in the timeline or the inspector. */
  TextActions?: ComponentType<EventProps & { text: string }>;
  /** Icon buttons on every finding's card. */
  FindingActions?: ComponentType<{ finding: Finding }>;
  /** Mounted while a session is open, whatever the view: the place for `useCommands` and dialogs. */
  Resident?: ComponentType<SessionProps>;
  /** A `Section` of the settings screen. */
  Settings?: ComponentType;
}
