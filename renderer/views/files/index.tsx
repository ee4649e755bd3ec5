import { lazy } from 'react';
import type { Feature } from '#renderer/state/feature.ts';
import type { EventInfo } from '#shared/api/timeline.ts';
import { ExplainActions, TraceAction } from './actions.tsx';
import { SnapshotPanel } from './SnapshotPanel.tsx';

const FILE_TOOLS = /^(?:Read|Edit|MultiEdit|Write|file|edited_text_file)$/;
const NO_TEXT = /\.(?:png|jpe?g|gif|webp|pdf|ipynb)$/i;
const PRINTS_A_FILE = /^(?:cd [^&]+&& )?(?:cat|head|sed -n) [^|<>&;]+$/;

const holdsAFile = ({ name = '', path }: EventInfo): boolean =>
  path !== undefined && FILE_TOOLS.test(name) && !NO_TEXT.test(path);

const tab = { title: 'Against disk', Panel: SnapshotPanel };

export default {
  View: lazy(() => import('./FilesView.tsx')),
  inspectors: {
    file: lazy(() => import('./FileInspector.tsx')),
    trace: lazy(() => import('./TraceInspector.tsx')),
    explain: lazy(() => import('./ExplainInspector.tsx')),
  },
  eventTabs: [
    { ...tab, leads: true, applies: holdsAFile },
    { ...tab, applies: ({ kind, label }) => kind === 'command' && PRINTS_A_FILE.test(label) },
  ],
  EventActions: ExplainActions,
  TextActions: TraceAction,
} satisfies Feature;
