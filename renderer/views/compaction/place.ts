import { go } from '#renderer/state/navigation.ts';
import type { Loss } from '#shared/compaction/types.ts';

export const PARAMS = {
  page: 'compaction.page',
  loss: 'compaction.loss',
  band: 'compaction.band',
  topic: 'compaction.topic',
  instruction: 'compaction.instruction',
  /** The finding that the view last turned to, so that it does so only once. */
  followed: 'compaction.followed',
} as const;

/** The request at which a loss shows. */
export const playheadOf = ({ after, before }: Loss): string | null => after ?? before;

export const openLoss = (loss: Loss): void =>
  go({
    view: 'compaction',
    at: playheadOf(loss),
    params: { [PARAMS.page]: null, [PARAMS.loss]: loss.id, [PARAMS.band]: null },
  });

export const openInstruction = (id: string): void =>
  go({ view: 'compaction', params: { [PARAMS.page]: 'instructions', [PARAMS.instruction]: id } });
