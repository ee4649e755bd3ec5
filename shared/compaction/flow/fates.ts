import { type Cut, isCompaction } from '#shared/compaction/cuts.ts';
import type { Fate } from '#shared/compaction/types.ts';
import { tokenEstimator } from '#shared/context/estimate.ts';
import { categoryOf } from '#shared/context/item-store.ts';
import type { Item, Session, SizedItem } from '#shared/context/types.ts';
import { canonicalPath } from '#shared/transcript/paths.ts';
import type { Evidence, HistoryEvent } from '#shared/transcript/types.ts';
import type { Aftermath } from './aftermath.ts';

export interface FatedItem extends SizedItem {
  fate: Fate;
  evidence: Evidence;
}

/** The last response and what followed it: in the context when a compaction began, but in no request before it. */
function unsentItems({ history, replay }: Session, cut: Cut): SizedItem[] {
  const { before, after, event: boundary } = cut;
  const earlier = history.events.slice(0, boundary.index).filter(({ agent }) => agent === boundary.agent);
  const start = before?.response.events[0]?.index ?? earlier.findLast(isCompaction)?.index ?? 0;
  const sizes = new Map((after ? replay.items(after) : []).map((sized) => [sized.item.event, sized]));
  const estimate = tokenEstimator(before?.response.model ?? '');
  return earlier
    .filter((event) => event.index >= start && event.sent && (boundary.abandoned || !event.abandoned))
    .map((event) => {
      const { origin: id, name, path, source } = event;
      const [label, tokens] = [event.call?.label || event.label, estimate(event)];
      const item: Item = {
        id,
        category: categoryOf(event),
        label,
        name,
        path,
        section: 'messages',
        event,
        state: 'intact',
        evidence: 'recorded',
        source,
        estimate: tokens,
      };
      return sizes.get(event) ?? { item, tokens };
    });
}

/** The context at the moment of the loss. */
export function itemsBefore(session: Session, cut: Cut): SizedItem[] {
  const carried = cut.before ? session.replay.items(cut.before) : [];
  return cut.loss.number === null ? carried : [...carried, ...unsentItems(session, cut)];
}

/** What the log lacks is mostly the system prompt, tools and CLAUDE.md, which come back; only its size can be compared. */
function remainderFates({ replay }: Session, { after, loss }: Cut, { item, tokens }: SizedItem): FatedItem[] {
  const left = after ? (replay.items(after).find((sized) => sized.item === item)?.tokens ?? 0) : tokens;
  const stays = Math.min(tokens, left);
  const parts: FatedItem[] = [
    { item, tokens: stays, fate: loss.number === null ? 'kept' : 'reloaded', evidence: 'unverified' },
    { item: { ...item, id: `${item.id}:gone` }, tokens: tokens - stays, fate: 'gone', evidence: 'unverified' },
  ];
  return parts.filter((part) => part.tokens > 0);
}

const isCopyOfFile = ({ path, event }: Item): boolean =>
  path !== undefined &&
  event !== null &&
  !event.failed &&
  (event.call?.kind === 'read' || ['file', 'instructions', 'write'].includes(event.kind));

export function fatesOf(
  session: Session,
  cut: Cut,
  items: SizedItem[],
  aftermath: Aftermath,
  /** The events that the summary draws on. */
  cited: ReadonlySet<HistoryEvent>,
): FatedItem[] {
  const heads = new Set(cut.after?.head);
  const latestCopies = new Set(
    new Map(
      items.filter(({ item }) => isCopyOfFile(item)).map(({ item }) => [canonicalPath(item.path ?? ''), item]),
    ).values(),
  );
  const isCompacted = cut.loss.number !== null;

  function fateOf(item: Item): [Fate, Evidence] {
    const { event, path } = item;
    if (!event) {
      if (item.section === 'messages') return [isCompacted ? 'gone' : 'kept', 'inferred'];
      if (!cut.after) return ['kept', 'inferred'];
      return [heads.has(item) ? 'kept' : 'reloaded', 'recorded'];
    }
    if (cut.keeps(event) || (!isCompacted && item.state === 'cleared')) return ['kept', cut.loss.evidence];
    if (!isCompacted) return ['gone', cut.loss.evidence];
    const content = path === undefined ? undefined : aftermath.file(path);
    if ((typeof content === 'string' && latestCopies.has(item)) || aftermath.resends(event))
      return ['reloaded', 'recorded'];
    if (event.name === 'instructions' && !cut.after) return ['reloaded', 'inferred'];
    if (content !== undefined) return ['summarised', 'recorded'];
    const isCited = [event, event.call, event.result].some((part) => part && cited.has(part));
    const mayBeBack = !aftermath.isRecorded && (latestCopies.has(item) || event.kind === 'skill');
    return [
      isCited || (path !== undefined && aftermath.namesFile(path)) ? 'summarised' : 'gone',
      mayBeBack ? 'unverified' : 'inferred',
    ];
  }

  return items.flatMap((sized) => {
    if (sized.item.category === 'unrecorded') return remainderFates(session, cut, sized);
    const [fate, evidence] = fateOf(sized.item);
    return { ...sized, fate, evidence };
  });
}
