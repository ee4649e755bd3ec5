import type { Feature } from '#renderer/state/feature.ts';
import { EventActions, MarkButton } from './actions.tsx';
import { CompactionView } from './CompactionView.tsx';

export default {
  View: CompactionView,
  slowCall: { name: 'compaction.ledger', blocks: true },
  EventActions,
  TextActions: MarkButton,
} satisfies Feature;
