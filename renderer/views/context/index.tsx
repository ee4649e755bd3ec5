import type { Feature } from '#renderer/state/feature.ts';
import { ContextView } from './ContextView.tsx';
import { ItemInspector } from './ItemInspector.tsx';

export default {
  View: ContextView,
  inspectors: { item: ItemInspector },
} satisfies Feature;
