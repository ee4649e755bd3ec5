import {
  Brain,
  ChartNoAxesGantt,
  DatabaseZap,
  FileDiff,
  FoldVertical,
  Layers,
  type LucideIcon,
  NotebookText,
} from 'lucide-react';
import type { Feature } from '#renderer/state/feature.ts';
import { VIEWS, type ViewId } from '#shared/findings/finding.ts';

const modules = import.meta.glob<Feature>('../views/*/index.tsx', { eager: true, import: 'default' });

const TABS: Record<ViewId, { title: string; icon: LucideIcon; question: string }> = {
  timeline: { title: 'Timeline', icon: ChartNoAxesGantt, question: 'What happened?' },
  context: { title: 'Context', icon: Layers, question: 'What did the model have in front of it?' },
  files: { title: 'Files', icon: FileDiff, question: 'Which version of the file did it have?' },
  compaction: { title: 'Compaction', icon: FoldVertical, question: 'What did compaction drop?' },
  memory: { title: 'Memory', icon: Brain, question: 'Which memory said so, and is it gone now?' },
  cache: { title: 'Cache', icon: DatabaseZap, question: 'What did the cache keep, and what broke it?' },
  report: { title: 'Report', icon: NotebookText, question: 'How do I show a colleague?' },
};

/** Each folder of `renderer/views`, in the order of the tabs. */
export const FEATURES = VIEWS.flatMap((id) => {
  const feature = modules[`../views/${id}/index.tsx`];
  return feature ? [{ id, ...TABS[id], ...feature }] : [];
});
