import type { Archive } from '#electron/archive/archive.ts';
import type { FrameTimes } from '#electron/archive/skeletons.ts';
import type { Transcript } from '#electron/archive/transcripts.ts';
import { lineAt } from '#electron/ingest/frames.ts';
import type { SearchHit } from '#shared/api/search.ts';
import type { Term } from '#shared/search/match.ts';
import type { Entry, Part } from '#shared/transcript/entry.ts';
import { splitLine } from '#shared/transcript/lines.ts';
import { partsOf } from '#shared/transcript/read-record.ts';

export interface FrameHit extends SearchHit {
  event: string;
  time: number;
  /** Whether the frame alone cannot tell what the event is, and the session must be asked. */
  uncertain: boolean;
  /** A result whose call, and so its path, is in another frame. */
  callElsewhere: boolean;
  path: string | undefined;
}

/** The entries whose lines could hold the term. */
function candidates(bytes: Buffer, raw: RegExp | null, load: () => Entry[]): { entries: Entry[]; likely: Entry[] } {
  const text = raw && bytes.toString('latin1');
  const nextMatch = (from: number): number => {
    if (!raw || text === null) return from;
    raw.lastIndex = from;
    return raw.exec(text)?.index ?? Number.POSITIVE_INFINITY;
  };
  let match = nextMatch(0);
  const entries = Number.isFinite(match) ? load() : [];
  const likely = entries.filter(({ at, size, parts }) => {
    if (!parts.some(({ chars }) => chars > 0)) return false;
    if (match < at) match = nextMatch(at);
    return match < at + size;
  });
  return { entries, likely };
}

/** Every event of one frame that holds the term. */
export function searchFrame(archive: Archive, transcript: Transcript, frame: FrameTimes, term: Term): FrameHit[] {
  const bytes = archive.transcripts.bytes(transcript.id, frame.offset);
  const { entries, likely } = candidates(bytes, term.raw, () => archive.skeletons.entries(transcript.id, frame.offset));
  const parts = entries.flatMap((entry) => entry.parts);
  const callOf = ({ toolUseId }: Part): Part | undefined =>
    parts.find((part) => part.toolUseId === toolUseId && part.kind !== 'result');
  return likely.flatMap((entry) => {
    const piece = splitLine(lineAt(bytes, entry))[entry.piece ?? 0];
    return (piece ? partsOf(piece) : []).flatMap(({ text }, index): FrameHit[] => {
      const part = entry.parts[index];
      const isQueued = entry.type === 'queue-operation';
      const found = part && !(isQueued && entry.operation !== 'enqueue') && term.find(text);
      if (!found) return [];
      // Most queued prompts are followed at once by a record of their own.
      if (isQueued && parts.some((other) => other.textHash === part.textHash && other.name !== 'queue-operation'))
        return [];
      const call = part.kind === 'result' ? callOf(part) : part;
      const subagent = transcript.agent !== null || entry.sidechain === true;
      return [
        {
          session: transcript.session,
          event: `${transcript.session}:${entry.uuid ?? entry.hash}:${part.block}`,
          kind: subagent && part.kind === 'prompt' ? 'task' : part.kind,
          subagent,
          time: entry.time ?? frame.end,
          source: { file: transcript.path, line: entry.line },
          ...found,
          path: call?.path,
          callElsewhere: !call,
          uncertain: isQueued || transcript.state === 'rewritten',
        },
      ];
    });
  });
}
