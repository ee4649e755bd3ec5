import { formatCount } from '#shared/format.ts';
import { type Account, agrees } from './ledger.ts';
import type { Sign } from './signs.ts';
import type { Obstacle } from './steps.ts';

const OBSTACLES: Record<Obstacle, string> = {
  model: 'The model changed',
  tools: 'The tool definitions changed',
  system: 'The system prompt changed',
  messages: 'Earlier messages changed',
  settings: 'The settings changed',
  expired: 'The last entry had expired',
};

const HEAD_CHANGES: Partial<Record<Sign, string>> = {
  restart: 'A restart tends to change the unrecorded system prompt',
  'first-tool-load': 'Loading the first deferred tool tends to change the unrecorded tools',
};

function whyNotPrevious({ step, expectation: { headChange } }: Account): string {
  if (!step.previous) return 'This is the first request of its conversation';
  if (step.obstacle) return OBSTACLES[step.obstacle];
  if (step.previous.outcome.cached === 0) return 'The previous request cached nothing';
  return (headChange && HEAD_CHANGES[headChange]) ?? 'The previous entry is out of reach of the breakpoint';
}

/** Why the simulator expected the read that it did. */
export function reasoningOf(account: Account): string {
  const { prediction, step } = account;
  if (prediction.read === null) return 'The provider has reported no cache figures to simulate from.';
  switch (prediction.from) {
    case 'request':
      return prediction.writer === step.previous
        ? 'The log shows only blocks added at the tail, so the whole prefix should be read.'
        : `${whyNotPrevious(account)}, but what an earlier request cached still matches.`;
    case 'reply':
      return 'The log shows no change, and a recap or prompt suggestion that the log omits should have cached the last reply too.';
    case 'interrupted':
      return 'The log shows no change, and the interrupted request, which the log omits, should have cached its prompt too.';
    case 'head':
      return `${whyNotPrevious(account)}, so no more than the tools and system prompt should be read.`;
    case 'shared':
      return `${whyNotPrevious(account)}, so only the opening that other sessions keep cached should be read.`;
    case 'nothing':
      return `${whyNotPrevious(account)}, so nothing should be read.`;
  }
}

/** How the recorded read departs from the simulated one; null where they agree. A small unforeseen break is no agreement. */
export function disagreementOf(account: Account): string | null {
  const { prediction, step, loss } = account;
  const foreseen = prediction.writer !== step.previous;
  if (agrees(account) !== false && (!loss || foreseen)) return null;
  const difference = (step.outcome.read ?? 0) - (prediction.read ?? 0);
  const by = `The service read ${formatCount(Math.abs(difference))} tokens ${difference > 0 ? 'more' : 'fewer'}`;
  if (!step.previous)
    return `${by}: a first request reads what other sessions have cached, which this log cannot show.`;
  if (!loss) return `${by}. That is no break: all that the previous request cached was read.`;
  return foreseen
    ? `${by}. The break was foreseen, but not how much would survive it.`
    : `${by}. The break was not foreseen.`;
}
