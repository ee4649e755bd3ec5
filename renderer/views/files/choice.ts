import { useRoute } from '#renderer/state/navigation.ts';
import type { FileVersion, Lifeline, StaleStretch } from '#shared/files/results.ts';

export interface Choice {
  left: string;
  right: string;
  /** The change that the two versions show, if they show one. */
  stretch: StaleStretch | undefined;
}

/** The version on the lifeline that an id stands for: a copy made up of several reads is marked at the last. */
export const markOf = (id: string): string => id.replace(/^copy:/, 'held:');

const hasText = ({ extent }: FileVersion): boolean => extent !== 'unknown';

/** A stretch's own pair, with the next known text where that of the change is not; without one, the latest of each side. */
export function pairOf({ versions }: Lifeline, stretch: StaleStretch | undefined): Pick<Choice, 'left' | 'right'> {
  const known = versions.filter(hasText);
  const held = known.findLast(({ side, agent, abandoned }) => side === 'model' && agent === null && !abandoned);
  const left = stretch?.copy ?? (held ?? known.findLast(({ side }) => side === 'model') ?? versions[0])?.id ?? '';
  const onDisk = (version: FileVersion): boolean => version.side === 'disk' && hasText(version);
  const change = versions.findIndex(({ id }) => id === stretch?.disk);
  const right = (change < 0 ? undefined : versions.slice(change).find(onDisk)) ?? versions.findLast(onDisk);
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
  const from = versions.find(({ id }) => id === markOf(left));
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
