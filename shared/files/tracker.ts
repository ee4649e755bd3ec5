import type { AppliedEdit, Refusal } from '#shared/transcript/edit-result.ts';
import type { FileChange, Replacement } from '#shared/transcript/file-actions.ts';
import type { ChangeExcerpt } from '#shared/transcript/file-notices.ts';
import type { Evidence, HistoryEvent } from '#shared/transcript/types.ts';
import { agrees, isMasked } from './agreement.ts';
import { excerptOf, type FileText, isWhole, savedText, wholeText } from './file-text.ts';
import { Holder } from './holder.ts';
import type { HeldOrigin } from './results.ts';
import { combine, overlaid, patched, replaced, withExcerpts } from './revise.ts';
import type { Content, Sighting, Step } from './steps.ts';
import {
  type Change,
  type DiskVersion,
  type HeldVersion,
  isBefore,
  isText,
  isWritten,
  type Point,
  type Use,
  type Version,
} from './versions.ts';

const quoteOf = (change: FileChange): string | null =>
  (change.type === 'edit' && change.replacements[0]?.before) || null;

/** Follows one file through its steps, keeping what each conversation held apart from what was on disk. */
export class Tracker {
  readonly versions: Version[] = [];
  readonly #live = new Map<string | null, Holder>();
  readonly #rewound = new Map<string | null, Holder>();
  readonly #holders: Holder[] = [];
  readonly #isAbandoned: (point: Point) => boolean;
  #point: Point = [0, 0];

  constructor(isAbandoned: (point: Point) => boolean = () => false) {
    this.#isAbandoned = isAbandoned;
  }

  get changes(): Change[] {
    return this.#holders.flatMap((holder) => holder.changes);
  }

  take(step: Step, point: Point): void {
    this.#point = point;
    if (step.type === 'sighting') this.#sight(step);
    else if (step.type === 'seen') this.#see(step.event, step.origin, step.text);
    else if (step.type === 'reminder') this.#remind(step.event, step.excerpt);
    else if (step.type === 'missing') this.#onDisk(step.event, 'refusal', 'absent');
    else if (step.outcome.type === 'applied') this.#apply(step.event, step.change, step.outcome);
    else if (step.outcome.type !== 'other') this.#refuse(step.event, step.change, step.outcome.type);
  }

  #holder({ agent, abandoned }: HistoryEvent): Holder {
    if (!abandoned) this.#rewound.delete(agent);
    const holders = abandoned ? this.#rewound : this.#live;
    return holders.getOrInsertComputed(agent, () => {
      const holder = this.#live.get(agent)?.fork() ?? new Holder();
      this.#holders.push(holder);
      return holder;
    });
  }

  #sight({ id, origin, time, content, event, label }: Sighting): void {
    const evidence = origin === 'commit' ? 'inferred' : 'recorded';
    const version: DiskVersion = {
      side: 'disk',
      id,
      origin,
      point: this.#point,
      time,
      content,
      event,
      evidence,
      label,
    };
    this.versions.push(version);
    // A rewind may have restored the file, so what is seen during an abandoned branch says nothing of the live one.
    if (!this.#isAbandoned(this.#point)) for (const holder of this.#live.values()) holder.witness(version);
  }

  /** `audience` leaves out the conversations that this version tells nothing; `anew` is `own`, as in `Holder.witness`. */
  #onDisk(
    event: HistoryEvent,
    origin: DiskVersion['origin'],
    content: Content,
    audience: 'all' | 'others' | 'own' | 'anew' = 'all',
    evidence: Evidence = 'recorded',
  ): void {
    const id = `${origin}:${event.origin}`;
    const version: DiskVersion = {
      side: 'disk',
      id,
      origin,
      point: this.#point,
      time: event.time,
      content,
      event,
      evidence,
    };
    this.versions.push(version);
    const own = this.#holder(event);
    if (audience !== 'others') own.witness(version, audience === 'anew');
    if (audience === 'own' || audience === 'anew' || event.abandoned) return;
    for (const holder of this.#live.values()) if (holder !== own) holder.witness(version);
  }

  #held(
    event: HistoryEvent,
    origin: HeldOrigin,
    content: Content,
    copy: FileText | null,
    evidence: Evidence = 'recorded',
  ): HeldVersion {
    const id = `held:${event.origin}`;
    const version: HeldVersion = {
      side: 'model',
      id,
      origin,
      point: this.#point,
      time: event.time,
      content,
      copy,
      event,
      evidence,
    };
    this.versions.push(version);
    return version;
  }

  #see(event: HistoryEvent, origin: HeldOrigin, text: FileText): void {
    const holder = this.#holder(event);
    this.#onDisk(event, origin, text);
    const copy = holder.copy && !holder.open ? combine(holder.copy, text) : text;
    holder.receive(this.#held(event, origin, text, copy));
  }

  #remind(event: HistoryEvent, { runs, complete }: ChangeExcerpt): void {
    const holder = this.#holder(event);
    const { copy } = holder;
    const excerpt = runs.length > 0 ? excerptOf(runs) : null;
    const whole = complete && copy ? withExcerpts(copy, runs) : null;
    const shown = whole ?? excerpt;
    // Claude Code also sends a reminder for a file that was saved unchanged.
    const differs = shown !== null && copy !== null && !agrees(copy, shown);
    // Where the lines shown leave the copy standing, those cut off may not.
    if (shown && (complete || differs)) this.#onDisk(event, 'reminder', shown, 'all', whole ? 'inferred' : 'recorded');
    else this.#onDisk(event, 'reminder', 'unknown', 'own');
    const amended = copy && excerpt && (complete ? combine(copy, excerpt) : overlaid(copy, excerpt));
    const next = !copy || (differs && complete) ? shown : (amended ?? copy);
    holder.remind(this.#held(event, 'reminder', excerpt ?? 'unknown', next), differs && complete);
  }

  #apply(result: HistoryEvent, change: FileChange, outcome: AppliedEdit): void {
    const holder = this.#holder(result);
    const call = result.call ?? result;
    const original = outcome.original === null ? null : savedText(change.path, outcome.original);
    if (outcome.overStaleCopy) this.#challenge(result, 'notice');
    if (original || outcome.created) this.#onDisk(result, 'original', original ?? 'absent');
    if (outcome.overStaleCopy)
      holder.open?.uses.push({ type: 'applied', event: call, quote: quoteOf(change), certain: true });

    if (change.type === 'write') {
      const text = savedText(change.path, change.content);
      holder.receive(this.#held(result, 'write', text, text));
      this.#onDisk(result, 'write', outcome.written === null ? text : savedText(change.path, outcome.written));
      return;
    }
    const { replacements } = change;
    const copy = editedCopy(holder, replacements, outcome);
    const exact = original && !outcome.amended ? replaced(original, replacements) : null;
    const assumed = holder.open || outcome.amended ? null : copy;
    holder.edit(this.#held(result, 'edit', copy ?? 'unknown', copy, 'inferred'), outcome.overStaleCopy ? null : call);
    this.#onDisk(result, 'edit', exact ?? assumed ?? 'unknown', outcome.amended ? 'all' : 'others', 'inferred');
  }

  /** Claude Code says that the model's copy is old, which proves that it had one even where the log shows none. */
  #challenge(result: HistoryEvent, origin: 'refusal' | 'notice'): void {
    const holder = this.#holder(result);
    if (holder.held.length === 0)
      holder.receive(this.#held(result.call ?? result, 'unrecorded', 'unknown', null, 'inferred'));
    this.#onDisk(result, origin, 'unknown', 'anew');
  }

  #refuse(result: HistoryEvent, change: FileChange, reason: Refusal): void {
    const holder = this.#holder(result);
    const type = reason === 'not-found' ? reason : 'refused';
    const use: Use = { type, event: result.call ?? result, quote: quoteOf(change), certain: true };
    if (reason === 'unread') {
      if (change.type === 'edit' && !isMasked(use.quote ?? '')) holder.attempt(use, change.replacements);
      return;
    }
    if (reason === 'not-found' && change.type === 'edit') {
      if (isMasked(use.quote ?? '')) return;
      const source = holder.held.findLast(({ copy }) => copy && replaced(copy, change.replacements));
      if (!source) return;
      if (source !== holder.held.at(-1)) {
        changeThatReplaced(holder, source)?.uses.push(use);
        return;
      }
    }
    if (reason === 'modified') this.#challenge(result, 'refusal');
    else if (reason === 'missing') this.#onDisk(result, 'refusal', 'absent');
    else this.#onDisk(result, 'refusal', 'unknown', 'own');
    holder.open?.uses.push(use);
  }
}

function editedCopy(
  { copy }: Holder,
  replacements: readonly Replacement[],
  { blocks, shown }: AppliedEdit,
): FileText | null {
  const [first] = replacements;
  if (!first) return null;
  if (!copy && first.before === '') return replaced(wholeText(''), replacements);
  // A whole copy that lacks the text is not the one that was edited, so its line numbers are of no use.
  const edited =
    (copy && replaced(copy, replacements)) ?? patched(copy && !isWhole(copy) ? copy : null, blocks, replacements);
  if (shown.length === 0) return edited;
  const answer = excerptOf(shown);
  if (edited && isWhole(edited)) return edited;
  return edited && agrees(edited, answer) ? combine(edited, answer) : answer;
}

/** The change on disk, if it was one and not the model's own edit, that ended `source`. */
function changeThatReplaced({ held, changes }: Holder, source: HeldVersion): Change | undefined {
  const next = held[held.indexOf(source) + 1];
  if (!next || isWritten(next) || !isText(next.content)) return undefined;
  return changes.findLast(
    (change) => !isBefore(next.point, change.by.point) && !isBefore(change.until?.point ?? next.point, next.point),
  );
}
