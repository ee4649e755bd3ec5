import type { Feature } from '#renderer/state/feature.ts';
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
  slowCall: { name: 'files.list', blocks: false },
} satisfies Feature;
