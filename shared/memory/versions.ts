import type { Fingerprint, TouchFacts } from './facts.ts';
import type { NoteVersion } from './types.ts';

/** A file seen in one state, in a log or on disk. */
export interface Sighting {
  /** Leads back to its text. */
  id: string;
  via: NoteVersion['via'];
  from: number;
  to: number;
  state: Fingerprint | 'absent';
  touch?: TouchFacts;
}

export type Version = Omit<NoteVersion, 'author' | 'current'> & { write: TouchFacts | null };

const isKnown = (state: Sighting['state']): boolean =>
  state === 'absent' || state.whole !== null || state.loaded !== null;

function isSameState(a: Sighting['state'], b: Sighting['state']): boolean {
  if (a === 'absent' || b === 'absent') return a === b;
  return a.whole !== null && b.whole !== null ? a.whole === b.whole : a.loaded !== null && a.loaded === b.loaded;
}

/** What the logs show of one file. A write also shows what it replaced. */
export function recordedSightings(touches: readonly TouchFacts[]): Sighting[] {
  // A fork repeats the records of its parent.
  const originals = new Map(touches.map((touch) => [touch.origin, touch]));
  return [...originals.values()].flatMap((touch) => {
    const { at, action, after, before } = touch;
    const time = at.time ?? 0;
    const id = `after ${at.session} ${at.event}`;
    const replaced: Sighting[] =
      before && before !== 'created' && isKnown(before)
        ? [{ id: `before ${at.session} ${at.event}`, via: 'read', from: time - 1, to: time - 1, state: before, touch }]
        : [];
    const shows = action === 'write' || isKnown(after);
    return [...replaced, ...(shows ? [{ id, via: action, from: time, to: time, state: after, touch }] : [])];
  });
}

function contentOf(state: Sighting['state']): NoteVersion['content'] {
  if (state === 'absent') return 'deleted';
  return state.whole !== null ? 'whole' : state.loaded !== null ? 'partial' : 'unknown';
}

function runsOf(sightings: readonly Sighting[]): Sighting[][] {
  const runs: Sighting[][] = [];
  for (const sighting of sightings.toSorted((a, b) => a.from - b.from)) {
    const run = runs.at(-1);
    const known = run?.filter(({ state }) => isKnown(state)) ?? [];
    // The next look at a file settles what an edit of unknown result left.
    const continues =
      known.length === 0
        ? sighting.via !== 'write' && sighting.state !== 'absent'
        : known.every(({ state }) => isSameState(state, sighting.state));
    if (run && continues) run.push(sighting);
    else if (run || sighting.state !== 'absent') runs.push([sighting]);
  }
  return runs;
}

/** The distinct states of a file, oldest first. */
export function versionsOf(sightings: readonly Sighting[]): Version[] {
  const versions: Version[] = [];
  for (const run of runsOf(sightings)) {
    const [first] = run;
    if (!first) continue;
    const fullest =
      run.find(({ state, via }) => via === 'disk' && contentOf(state) === 'whole') ??
      run.find(({ state }) => contentOf(state) === 'whole') ??
      run.find(({ state }) => isKnown(state)) ??
      first;
    const cause = run.find(({ via }) => via === 'write' || via === 'retirement');
    const previous = versions.at(-1);
    versions.push({
      id: fullest.id,
      number: versions.length + 1,
      content: contentOf(fullest.state),
      via: (cause ?? first).via,
      firstSeen: (cause ?? first).from,
      lastSeen: Math.max(...run.map(({ to }) => to)),
      seenAt: (cause ?? first).touch?.at ?? null,
      write: cause?.touch ?? null,
      gap: previous && !cause ? { from: Math.min(previous.lastSeen, first.from), to: first.from } : null,
    });
  }
  return versions;
}
