import { useEffect } from 'react';
import { call } from '#renderer/platform/index.ts';
import { queryClient } from '#renderer/state/api.ts';
import type { Feature, SessionProps } from '#renderer/state/feature.ts';
import type { EventInfo } from '#shared/api/timeline.ts';
import { ExplainActions, TraceAction } from './actions.tsx';
import { ExplainInspector } from './ExplainInspector.tsx';
import { FileInspector } from './FileInspector.tsx';
import { FilesView } from './FilesView.tsx';
import { SnapshotPanel } from './SnapshotPanel.tsx';
import { TraceInspector } from './TraceInspector.tsx';

const FILE_TOOLS = /^(?:(?:Notebook)?(?:Read|Edit)|MultiEdit|Write|file|edited_text_file)$/;
const NO_TEXT = /\.(?:png|jpe?g|gif|webp|pdf)$/i;
const PRINTS_A_FILE = /^(?:cd [^&]+&& )?(?:cat|head|sed -n) [^|<>&;]+$/;

const holdsAFile = ({ name = '', path }: EventInfo): boolean =>
  path !== undefined && FILE_TOOLS.test(name) && !NO_TEXT.test(path);

/** After the first screen has had the service to itself. */
const WARM_UP_DELAY = 1500;

/** Following every file of a long session takes a moment, so it starts before the view is asked for. */
function Resident({ session }: SessionProps): null {
  useEffect(() => {
    const warmUp = (): unknown =>
      queryClient.prefetchQuery({
        queryKey: ['files.list', { session }],
        queryFn: () => call('files.list', { session }),
      });
    const timer = setTimeout(warmUp, WARM_UP_DELAY);
    return () => clearTimeout(timer);
  }, [session]);
  return null;
}

const tab = { title: 'Against disk', Panel: SnapshotPanel };

export default {
  View: FilesView,
  inspectors: {
    file: FileInspector,
    trace: TraceInspector,
    explain: ExplainInspector,
  },
  eventTabs: [
    { ...tab, leads: true, applies: holdsAFile },
    { ...tab, applies: ({ kind, label }) => kind === 'command' && PRINTS_A_FILE.test(label) },
  ],
  EventActions: ExplainActions,
  TextActions: TraceAction,
  Resident,
} satisfies Feature;
