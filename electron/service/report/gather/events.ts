import type { Witness } from '#electron/service/report/witness.ts';
import type { DraftMoment, Evidence, Material, Passage } from '#shared/report/draft.ts';
import { describeEvent } from '#shared/report/event-wording.ts';
import { findMarks, withinReach } from '#shared/report/marks.ts';
import { omissionOf } from '#shared/report/omissions.ts';
import type { PinOf } from '#shared/report/pin.ts';
import { imagesOf } from '#shared/transcript/images.ts';
import type { EventKind, HistoryEvent } from '#shared/transcript/types.ts';
import { UserError } from '#shared/user-error.ts';

/** What an exhibit has unless it says otherwise. */
export const PLAIN = {
  severity: null,
  evidence: 'recorded',
  detail: '',
  caveats: [],
  advice: '',
} satisfies Partial<Evidence>;

export const eventsOf = ({ session }: Witness, ids: readonly (string | null | undefined)[]): HistoryEvent[] =>
  [...new Set(ids)].flatMap((id) => (id && session.history.event(id)) || []);

export const excerptOf = (caption: string, passage: Passage, quotes: readonly string[]): Material => ({
  type: 'excerpt',
  caption,
  ...withinReach(passage, findMarks(passage.text, quotes)),
});

export function eventPassage({ session: { history }, source }: Witness, event: HistoryEvent): Passage {
  return { source: source(event), text: history.text(event), lineNumbers: null, omission: omissionOf(history, event) };
}

/** An event's text, centred on `quotes`, and its images. */
export function quoteEvent(
  witness: Witness,
  event: HistoryEvent,
  quotes: readonly string[] = [],
  caption?: string,
): Material[] {
  const what = caption ?? describeEvent(event, witness.session.cwd);
  const passage = eventPassage(witness, event);
  const images = imagesOf(witness.session.history, event).map(
    (dataUrl): Material => ({ type: 'image', caption: what, source: witness.source(event), dataUrl }),
  );
  return passage.text.trim() === '' ? images : [excerptOf(what, passage, quotes), ...images];
}

/** Those whose first line says something. */
const QUOTED_IN_TIMELINE = new Set<EventKind>(['prompt', 'task', 'reply', 'command', 'error']);

export function momentOf(witness: Witness, event: HistoryEvent, quotes: readonly string[] = []): DraftMoment {
  const passage = QUOTED_IN_TIMELINE.has(event.kind) ? eventPassage(witness, event) : null;
  return {
    what: describeEvent(event, witness.session.cwd),
    source: witness.source(event),
    quoted: passage && !passage.omission ? withinReach(passage, findMarks(passage.text, quotes)) : null,
  };
}

/** A call comes with its result, and a result with its call. */
export function eventEvidence(witness: Witness, { event: id, quote }: PinOf<'event'>): Evidence {
  const [event] = eventsOf(witness, [id]);
  if (!event) throw new UserError(`This session has no event ${id}.`);
  const quotes = quote ? [quote] : [];
  const steps = [event.call, event, event.result].filter((step) => step !== undefined);
  return {
    ...PLAIN,
    claim: describeEvent(event, witness.session.cwd),
    detail: event.abandoned ? 'This is on a branch that the user later rewound.' : '',
    source: witness.source(event),
    materials: steps
      .filter((step) => step.kind !== 'read' || !step.result)
      .flatMap((step) => quoteEvent(witness, step, quotes)),
    moments: [momentOf(witness, event, quotes)],
  };
}

/** A label is the start of an event's text, unless it is a path. */
export function publicLabel(witness: Witness, event: string | null, label: string): string {
  const steps = eventsOf(witness, [event]).flatMap((own) => (own.call ? [own, own.call] : own));
  return steps.some((step) => !step.path && omissionOf(witness.session.history, step)) ? '(left out)' : label;
}
