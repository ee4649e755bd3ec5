import { lazy } from 'react';
import type { Feature } from '#renderer/state/feature.ts';

export default {
  View: lazy(() => import('./MemoryView.tsx')),
  inspectors: { instruction: lazy(() => import('./InstructionInspector.tsx')) },
} satisfies Feature;
