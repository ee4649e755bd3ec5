import type { Witness } from '#electron/service/report/witness.ts';
import { type BlockChange, CAUSE_LABELS } from '#shared/cache/types.ts';
import { compareRequests } from '#shared/context/comparison.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import { describeItem, sumTokens } from '#shared/context/listing.ts';
import { CATEGORIES, type ModelRequest, type SizedItem } from '#shared/context/types.ts';
import { formatDollars, formatTokens, plural } from '#shared/format.ts';
import type { DraftMoment, Evidence, Material, Passage } from '#shared/report/draft.ts';
import { CACHE_SERIES, type LogSource, type Omission } from '#shared/report/model.ts';
import { omissionOf } from '#shared/report/omissions.ts';
import type { PinOf } from '#shared/report/pin.ts';
import { UserError } from '#shared/user-error.ts';
import { PLAIN, publicLabel } from './events.ts';

const LISTED_ITEMS = 8;
const SHOWN_CHANGES = 2;

const DOUBTS = {
  inferred: 'The loss of the cache is recorded. Its cause is inferred from how the cache is known to work',
  unverified: 'The loss of the cache is recorded, but the log does not show its cause',
};

function requestOf({ session }: Witness, id: string): ModelRequest {
  const request = session.replay.request(id);
  if (!request) throw new UserError(`This session has no request ${id}.`);
  return request;
}

const nameOf = ({ index }: ModelRequest): string => `Request ${index + 1}`;

function requestSource({ source }: Witness, { response }: ModelRequest): LogSource | null {
  const [first] = response.events;
  return first ? source(first, 'request') : null;
}

function requestMoment(witness: Witness, request: ModelRequest, what: string): DraftMoment[] {
  const source = requestSource(witness, request);
  return source ? [{ what: `${nameOf(request)} ${what}`, source, quoted: null }] : [];
}

function itemTable(witness: Witness, caption: string, items: SizedItem[]): Material[] {
  const rows = items.slice(0, LISTED_ITEMS).map((sized) => {
    const { label, role, tokens, evidence, event } = describeItem(witness.session, sized);
    return [sized.item.section === 'system' ? role : publicLabel(witness, event, label), role, tokens, evidence];
  });
  const share =
    items.length > rows.length ? `the ${rows.length} heaviest of ${items.length} items` : plural(items.length, 'item');
  return rows.length === 0
    ? []
    : [{ type: 'table', caption: `${caption}: ${share}`, columns: ['Item', 'Kind', 'Tokens', 'Evidence'], rows }];
}

export function contextBars(witness: Witness, requests: ModelRequest[]): Material {
  const series = CATEGORIES.filter((_, index) => requests.some(({ totals }) => totals[index]));
  const rows = requests.map((request) => ({
    label: nameOf(request),
    values: series.map((category) => request.totals[CATEGORIES.indexOf(category)] ?? 0),
    source: requestSource(witness, request),
  }));
  return { type: 'bars', caption: 'The context by category', series, rows };
}

export function comparisonEvidence(witness: Witness, pin: PinOf<'comparison'>): Evidence {
  const [from, to] = [requestOf(witness, pin.from), requestOf(witness, pin.to)];
  const { entered, left, kept } = compareRequests(witness.session, from, to);
  const amount = (items: SizedItem[]): string =>
    `${plural(items.length, 'item')} (${formatTokens(sumTokens(items))} tokens)`;
  return {
    ...PLAIN,
    claim: `From request ${from.index + 1} to request ${to.index + 1}, the context went from ${formatTokens(from.tokens)} to ${formatTokens(to.tokens)} tokens`,
    evidence: from.log && to.log ? 'recorded' : 'inferred',
    detail: `${amount(entered)} entered, ${amount(left)} left and ${plural(kept.count, 'item')} stayed.`,
    source: requestSource(witness, to),
    materials: [
      contextBars(witness, [from, to]),
      ...itemTable(witness, 'What entered', entered),
      ...itemTable(witness, 'What left', left),
    ],
    moments: [to, from].flatMap((request) =>
      requestMoment(witness, request, `carried ${formatTokens(request.tokens)} tokens`),
    ),
    caveats: ['The size of each category and item is an estimate. Only the total is recorded'],
  };
}

function changeOmission(
  { session: { history, replay } }: Witness,
  request: ModelRequest,
  change: BlockChange,
): Omission | null {
  if (change.section === 'parameters') return null;
  if (change.section !== 'messages') return 'system-prompt';
  const items = [request, request.previous].flatMap((each) => (each ? replay.items(each) : []));
  const changed = items.filter(({ item }) => [change.before, change.after].includes(replay.text(item)));
  return changed.map(({ item }) => item.event && omissionOf(history, item.event)).find(Boolean) ?? null;
}

function changeDiff(witness: Witness, request: ModelRequest, change: BlockChange): Material[] {
  const source = requestSource(witness, request);
  if (!source) return [];
  const omission = changeOmission(witness, request, change);
  const side = (label: string, text: string | null): Passage & { label: string } => ({
    label,
    source,
    text: text ?? '',
    lineNumbers: null,
    omission,
  });
  const subject = {
    parameters: change.label,
    tools: `The tool ${change.label}`,
    system: CATEGORY_LABELS.system,
    messages: 'A message',
  };
  const caption = `${subject[change.section]} ${change.before === null ? 'was added' : change.after === null ? 'was removed' : 'changed'}`;
  return [
    {
      type: 'diff',
      caption,
      before: side('The request before', change.before),
      after: side(nameOf(request), change.after),
    },
  ];
}

export async function cacheEvidence(
  witness: Witness,
  { session, request: id }: Omit<PinOf<'cache-break'>, 'type'>,
): Promise<Evidence> {
  const request = requestOf(witness, id);
  const { cache, reasoning } = await witness.context.call('cache.request', { session, request: id });
  const changes = cache.break ? await witness.context.call('cache.changes', { session, request: id }) : [];
  const next = witness.session.replay.requests.find(({ previous }) => previous === request);
  const rows = [request.previous?.previous, request.previous, request, next].flatMap((each) =>
    each
      ? {
          label: nameOf(each),
          values: CACHE_SERIES.map((part) => each.response.usage[part] ?? 0),
          source: requestSource(witness, each),
        }
      : [],
  );
  const chart: Material = { type: 'bars', caption: 'Recorded usage of the cache', series: [...CACHE_SERIES], rows };
  const common = {
    ...PLAIN,
    source: requestSource(witness, request),
    materials: [
      ...(request.response.usage.cacheRead === null ? [] : [chart]),
      ...changes.slice(0, SHOWN_CHANGES).flatMap((change) => changeDiff(witness, request, change)),
    ],
  };
  if (!cache.break) {
    return {
      ...common,
      claim: `No cache break was seen at request ${request.index + 1}`,
      detail: reasoning,
      moments: requestMoment(witness, request, 'was answered'),
    };
  }
  const { cause, evidence, explanation, hints, advice, recomputed, cost } = cache.break;
  const price = cost === null ? '' : `, for ${formatDollars(cost)} more`;
  return {
    ...common,
    claim: `${CAUSE_LABELS[cause]}: request ${request.index + 1} computed ${formatTokens(recomputed)} tokens again${price}`,
    evidence,
    detail: [explanation, ...hints].join(' '),
    advice,
    moments: [
      ...requestMoment(witness, request, `missed the cache (${CAUSE_LABELS[cause].toLowerCase()})`),
      ...(request.previous && cause === 'ttl-expired'
        ? requestMoment(witness, request.previous, 'was the last before the pause')
        : []),
    ],
    ...(evidence !== 'recorded' && { doubt: DOUBTS[evidence] }),
    caveats: cost === null ? [] : ['Costs are API list prices, which may not be what was billed'],
  };
}
