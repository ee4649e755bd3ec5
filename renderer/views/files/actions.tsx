import { History, Route, ScanSearch } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { EventProps } from '#renderer/state/feature.ts';
import { Button } from '#renderer/ui/index.ts';
import type { EventKind } from '#shared/transcript/types.ts';
import styles from './files.module.css';
import { inspectEvent, openExplanation, openTrace } from './places.ts';

const EXPLAINED: Partial<Record<EventKind, string>> = {
  reply: 'reply',
  thinking: 'thinking',
  edit: 'edit',
  write: 'write',
  'memory-write': 'write',
  command: 'command',
};

/** Long enough that arrowing through the timeline starts no traces. */
const LINGER = 120;

function Explain({ session, event, noun }: EventProps & { noun: string }): ReactNode {
  const [lingered, setLingered] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLingered(true), LINGER);
    return () => clearTimeout(timer);
  }, []);
  const explanation = useApi('files.explain', lingered ? { session, at: event.id } : null, {
    keepPrevious: false,
  }).data;
  const suspect = explanation?.traces.map(({ bestCopy }) => bestCopy).find((hit) => hit?.misleads);
  const title = `Explain this ${noun}`;
  const run = (): void => openExplanation(event.id);
  useCommands([{ id: 'files.explain', title, group: 'Files', keys: 'e', run }]);
  return (
    <>
      <Button icon={ScanSearch} onClick={run}>
        {title}
      </Button>
      {suspect?.event && (
        <Button
          icon={History}
          className={styles.suspect}
          title={`${suspect.label}: ${suspect.reason}`}
          onClick={() => suspect.event && inspectEvent(suspect.event)}
        >
          {suspect.freshness === 'outdated' ? 'Outdated source' : 'Possibly outdated source'}
        </Button>
      )}
    </>
  );
}

export function ExplainActions({ session, event }: EventProps): ReactNode {
  const noun = EXPLAINED[event.kind];
  return noun && event.response ? <Explain key={event.id} session={session} event={event} noun={noun} /> : null;
}

export function TraceAction({ event, text }: EventProps & { text: string }): ReactNode {
  const title = 'Where did this come from?';
  const run = (): void => {
    openTrace(event.id, text);
    getSelection()?.removeAllRanges();
  };
  useCommands([{ id: 'files.trace', title, group: 'Files', keys: 't', run }]);
  return (
    <Button variant="ghost" icon={Route} onClick={run}>
      {title}
    </Button>
  );
}
