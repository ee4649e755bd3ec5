import { Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommands } from '#renderer/state/commands.ts';
import type { EventProps, Feature, SessionProps } from '#renderer/state/feature.ts';
import { Button } from '#renderer/ui/index.ts';
import type { Finding } from '#shared/findings/finding.ts';
import { PinButton } from './PinButton.tsx';
import { ReportView } from './ReportView.tsx';
import { usePin } from './use-pin.ts';
import { useReportSession } from './use-report-session.ts';

function EventActions({ session, event }: EventProps): ReactNode {
  const pin = { type: 'event', session, event: event.id } as const;
  const { toggle } = usePin();
  useCommands([
    {
      id: 'report.pin',
      title: 'Pin or unpin the selected event',
      group: 'Report',
      keys: 'Shift+P',
      run: () => toggle(pin),
    },
  ]);
  return <PinButton pin={pin} labelled />;
}

function TextActions({ session, event, text }: EventProps & { text: string }): ReactNode {
  const { pin } = usePin();
  return (
    <Button icon={Pin} onClick={() => pin({ type: 'event', session, event: event.id, quote: text })}>
      Pin
    </Button>
  );
}

function FindingActions({ finding }: { finding: Finding }): ReactNode {
  return <PinButton pin={{ type: 'finding', session: finding.session, finding: finding.id }} />;
}

function Resident({ session }: SessionProps): ReactNode {
  const { run } = useReportSession(session);
  useCommands([{ id: 'report.session', title: 'Report this session', group: 'Report', run }]);
  return null;
}

export default {
  View: ReportView,
  EventActions,
  TextActions,
  FindingActions,
  Resident,
} satisfies Feature;
