import { lazy } from 'react';
import type { Feature } from '#renderer/state/feature.ts';

export default {
  View: lazy(() => import('./ContextView.tsx')),
  inspectors: { item: lazy(() => import('./ItemInspector.tsx')) },
} satisfies Feature;
