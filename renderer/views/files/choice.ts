import { useRoute } from '#renderer/state/navigation.ts';
import type { FileVersion, Lifeline, StaleStretch } from '#shared/files/results.ts';

export interface Choice {
  left: string;
  right: string;
  /** The change that the two versions show, if they show one. */
  stretch: StaleStretch | undefined;
}

const hasText = ({ extent }: FileVersion): boolean => extent !== 'unknown';

/** A stretch's own pair, or the copy against the newest known text where the change itself is not in the log. */
export function pairOf({ versions }: Lifeline, stretch: StaleStretch | undefined): Pick<Choice, 'left' | 'right'> {
  const known = versions.filter(hasText);
  const held = known.findLast(({ side, agent, abandoned }) => side === 'model' && agent === null && !abandoned);
  const left = stretch?.copy ?? (held ?? known.findLast(({ side }) => side === 'model') ?? versions[0])?.id ?? '';
  const right = known.find(({ id }) => id === stretch?.disk) ?? known.findLast(({ side }) => side === 'disk');
  return { left, right: right?.id ?? left };
}

function likelyStretch(
  { versions, stretches }: Lifeline,
  left?: string,
  right?: string,
  use?: string,
): StaleStretch | undefined {
  if (left === undefined) {
    const used = stretches.filter(({ uses }) => uses.length > 0);
    return used.find(({ uses }) => uses.some(({ event }) => event === use)) ?? used[0] ?? stretches[0];
  }
  const from = versions.find(({ id }) => id === left);
  const later = stretches.filter(({ agent, by }) => agent === from?.agent && by.position > from.position);
  const own = stretches.find(({ copy }) => copy === left);
  return right === undefined ? (own ?? later[0]) : (own ?? later.find(({ disk }) => disk === right));
}

/** The versions named in the address; by default, those that show the change that mattered most. */
export function useChoice(lifeline: Lifeline): Choice {
  const params = useRoute((route) => route.params);
  // The lifeline before stays in sight while the next one loads.
  const {
    'files.left': left,
    'files.right': right,
    'files.use': use,
  } = params['files.path'] === lifeline.path ? params : {};
  const stretch = likelyStretch(lifeline, left, right, use);
  const pair = pairOf(lifeline, stretch);
  return { left: left ?? pair.left, right: right ?? pair.right, stretch };
}
