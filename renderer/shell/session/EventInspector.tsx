import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FEATURES } from '#renderer/shell/features.ts';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useRoute } from '#renderer/state/navigation.ts';
import { useSessionSummary } from '#renderer/state/session.ts';
import { copyText } from '#renderer/state/toasts.ts';
import {
  Badge,
  Boundary,
  EventKindLabel,
  IconButton,
  Inline,
  Loaded,
  Pane,
  PathText,
  SourceLink,
  Spacer,
} from '#renderer/ui/index.ts';
import type { EventDetail } from '#shared/api/timeline.ts';
import { displayPath } from '#shared/transcript/paths.ts';
import { EventContent } from './EventContent.tsx';
import { RawRecord } from './RawRecord.tsx';
import styles from './Session.module.css';
import { Tabs } from './Tabs.tsx';

const EVENT_TABS = FEATURES.flatMap(({ eventTabs = [] }) => eventTabs);

function Heading({ session, detail }: SessionProps & { detail: EventDetail }): ReactNode {
  const { event, text, partner } = detail;
  const { kind, path, name, failed, abandoned, sent, source } = event;
  const cwd = useSessionSummary(session)?.cwd ?? null;
  const subject = path === undefined ? name : displayPath(path, cwd);
  return (
    <div className={styles.heading}>
      <h2>
        <EventKindLabel kind={kind} />
        {subject && <PathText path={subject} />}
        {(failed || partner?.event.failed) && <Badge tone="danger">failed</Badge>}
        {abandoned && <Badge title="It is on a branch that was rewound or rewritten">abandoned</Badge>}
        {!sent && <Badge title="It is in the log, but the model did not see it">not sent</Badge>}
        <Spacer />
        <span className={styles.source}>
          <SourceLink
            source={source}
            event={useRoute((route) => route.view === 'timeline') ? null : event.id}
            lineOnly
          />
          {text && <IconButton icon={Copy} label="Copy the text" onClick={() => copyText(text, 'the text')} />}
        </span>
      </h2>
      <Inline>
        {FEATURES.map(
          ({ id, EventActions }) => EventActions && <EventActions key={id} session={session} event={event} />,
        )}
      </Inline>
    </div>
  );
}

export function EventInspector({ session, id, buttons }: SessionProps & { id: string; buttons: ReactNode }): ReactNode {
  const query = useApi('timeline.event', { session, event: id });
  const searched = useRoute(({ params }) => Boolean(params.mark ?? params['timeline.text']));
  const inTimeline = useRoute(({ view }) => view === 'timeline');
  const [chosen, setChosen] = useState<string | null>(null);
  const event = query.data?.event;
  const extra = EVENT_TABS.filter((tab) => event && tab.applies(event));
  const titles = ['Event', ...extra.map(({ title }) => title), 'Raw record'];
  // A search opens on the text with its match. Beside a view that shows a finding's evidence, the finding itself leads.
  const explained = useApi('findings.list', inTimeline ? null : { session }).data?.some(
    ({ events }) => events[0] === id,
  );
  const leading = (!searched && !explained && extra.find(({ leads }) => leads)?.title) || 'Event';
  const current = chosen && titles.includes(chosen) ? chosen : leading;
  const Panel = current === 'Raw record' ? RawRecord : extra.find(({ title }) => title === current)?.Panel;
  return (
    <>
      <div className={styles.bar}>
        <Tabs
          label="Inspector"
          tabs={titles.map((title) => ({ id: title, content: title }))}
          current={current}
          onChange={(title) => setChosen(title === leading ? null : title)}
        />
        {buttons}
      </div>
      <Loaded query={query}>
        {(detail) => (
          <>
            <Heading session={session} detail={detail} />
            <Pane role="tabpanel" aria-label={current}>
              <Boundary key={current} resetKey={id}>
                {Panel ? (
                  <Panel session={session} event={detail.event} />
                ) : (
                  <EventContent key={detail.event.id} session={session} detail={detail} />
                )}
              </Boundary>
            </Pane>
          </>
        )}
      </Loaded>
    </>
  );
}
