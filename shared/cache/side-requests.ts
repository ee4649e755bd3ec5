import type { Step } from './steps.ts';

/** A request that Claude Code makes while the user reads a reply, and leaves out of the log. */
export type SideRequest = 'recap' | 'suggestion';

/** The releases, from and before, in which each usually caches the reply. No record shows this. */
const CACHES_REPLY: Record<SideRequest, [from: string, before?: string]> = {
  suggestion: ['2.0.70', '2.1.59'],
  recap: ['2.1.150'],
};

const compareReleases = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

/** The one that may have run before this step. */
export function sideRequestOf({ signs, previous, tail }: Step): SideRequest | null {
  if (!previous || signs.has('thinking-dropped') || tail.some(({ event }) => event?.kind === 'result')) return null;
  if (signs.has('recap')) return 'recap';
  // A queued prompt was typed before the reply ended, or came from a host that suggests none.
  return signs.has('prompt') && !signs.has('queue') ? 'suggestion' : null;
}

export function usuallyCachesReply(side: SideRequest, { previous }: Step): boolean {
  const version = previous?.request.response.events[0]?.environment.version;
  const [from, before] = CACHES_REPLY[side];
  return !!version && compareReleases(version, from) >= 0 && (!before || compareReleases(version, before) < 0);
}
