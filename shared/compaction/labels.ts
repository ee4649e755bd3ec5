import { LOSS_NAMES, type Loss } from './types.ts';

/** `Manual compaction 2`, `Silent shrink (subagent)` */
export const lossTitle = ({ kind, number, agent, abandoned }: Loss): string =>
  [LOSS_NAMES[kind], number, agent !== null && '(subagent)', abandoned && '(abandoned branch)']
    .filter(Boolean)
    .join(' ');
