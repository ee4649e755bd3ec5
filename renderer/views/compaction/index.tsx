import { lazy } from 'react';
import type { Feature } from '#renderer/state/feature.ts';
import { EventActions, MarkButton } from './actions.tsx';

export default {
  View: lazy(() => import('./CompactionView.tsx')),
  EventActions,
  TextActions: MarkButton,
} satisfies Feature;
