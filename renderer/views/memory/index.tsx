import type { Feature } from '#renderer/state/feature.ts';
import { InstructionInspector } from './InstructionInspector.tsx';
import { MemoryView } from './MemoryView.tsx';

export default {
  View: MemoryView,
  inspectors: { instruction: InstructionInspector },
} satisfies Feature;
