import type { Feature } from '#renderer/state/feature.ts';
import { ObservedChange, SideFile } from './inspectors.tsx';
import { TimelineView } from './TimelineView.tsx';

export default {
  View: TimelineView,
  inspectors: { 'side-file': SideFile, observed: ObservedChange },
} satisfies Feature;
