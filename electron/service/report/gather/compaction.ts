import type { Witness } from '#electron/service/report/witness.ts';
import { lossTitle } from '#shared/compaction/labels.ts';
import { type Flow, TOPIC_NAMES } from '#shared/compaction/types.ts';
import { sumTokens } from '#shared/context/listing.ts';
import type { Finding } from '#shared/findings/finding.ts';
import { formatTokens, plural } from '#shared/format.ts';
import type { Evidence, Material } from '#shared/report/draft.ts';
import type { PinOf } from '#shared/report/pin.ts';
import { eventsOf, PLAIN, quoteEvent } from './events.ts';
import { contextBars } from './requests.ts';

const LISTED_BELONGINGS = 8;

function flowChart({ bands }: Flow): Material[] {
  const sized = bands
    .filter(({ tokens }) => tokens > 0)
    .map(({ category, fate, tokens }) => ({ category, fate, tokens }));
  return sized.length > 0 ? [{ type: 'flow', caption: 'What became of the context', bands: sized }] : [];
}

function belongingsTable({ belongings }: Flow): Material[] {
  const lost = belongings.filter(({ fate }) => fate !== 'kept' && fate !== 'reloaded');
  const topics = [...Map.groupBy(lost, ({ topic }) => topic).values()];
  const rows = topics
    .flatMap((ofTopic) => ofTopic.slice(0, Math.ceil(LISTED_BELONGINGS / topics.length)))
    .map(({ topic, name, outcome, evidence }) => [TOPIC_NAMES[topic], name, outcome, evidence]);
  const caption = `What did not come back${lost.length > rows.length ? `: ${rows.length} of ${lost.length}` : ''}`;
  return rows.length > 0
    ? [{ type: 'table', caption, columns: ['Topic', 'What the model knew', 'Afterwards', 'Evidence'], rows }]
    : [];
}

export async function compactionEvidence(
  witness: Witness,
  { session, id }: Omit<PinOf<'compaction'>, 'type'>,
): Promise<Evidence> {
  const flow = await witness.context.call('compaction.flow', { session, id });
  const { loss, summary, repeats } = flow;
  const [at] = eventsOf(witness, [loss.at.event]);
  const requests = [loss.before, loss.after].flatMap((request) => witness.session.replay.request(request ?? '') ?? []);
  const sizes =
    loss.tokensBefore && loss.tokensAfter
      ? ` took the context from ${formatTokens(loss.tokensBefore)} to ${formatTokens(loss.tokensAfter)} tokens`
      : '';
  const price = ` Afterwards the model did ${plural(repeats.length, 'read or command', 'reads and commands')} again, for ${formatTokens(sumTokens(repeats))} tokens.`;
  return {
    ...PLAIN,
    claim: lossTitle(loss) + sizes,
    evidence: loss.evidence,
    detail: loss.description + (repeats.length > 0 ? price : ''),
    source: at ? witness.source(at) : null,
    materials: [
      ...flowChart(flow),
      ...(summary || requests.length === 0 ? [] : [contextBars(witness, requests)]),
      ...belongingsTable(flow),
      ...eventsOf(witness, [summary?.at.event]).flatMap((event) => quoteEvent(witness, event)),
    ],
    moments: at ? [{ what: lossTitle(loss), source: witness.source(at), quoted: null }] : [],
    caveats: ['Sizes by category are estimates, and what the summary mentions is found by matching words'],
  };
}

export async function silentLoss(witness: Witness, { session, request, events }: Finding): Promise<Partial<Evidence>> {
  const { losses } = await witness.context.call('compaction.list', { session });
  const loss = losses.find(({ id, at }) => id === request || events.includes(at.event));
  if (!loss) return {};
  const { materials, moments, caveats } = await compactionEvidence(witness, { session, id: loss.id });
  return { materials, moments, caveats };
}

/** The rule in the user's words, what was left of it, and what the model then did. */
export async function ruleHistory(
  witness: Witness,
  { session, kind, quote, events }: Finding,
): Promise<Partial<Evidence>> {
  const { instructions, compactions } = await witness.context.call('compaction.ledger', { session });
  const rule = instructions.find((each) => each.quote === quote && events.includes(each.at.event));
  if (!rule) return {};
  const quoting = (id: string | undefined, quotes: string[], caption?: string): Material[] =>
    eventsOf(witness, [id]).flatMap((event) => quoteEvent(witness, event, quotes, caption));
  const given = quoting(rule.at.event, [rule.quote], 'The rule, as the user gave it');
  if (kind === 'broken-instruction') {
    const breaches = rule.breaches.filter(({ event }) => events.includes(event)).slice(0, 2);
    return {
      materials: [
        ...given,
        ...breaches.flatMap(({ event, lines }) =>
          quoting(
            event,
            lines.map(({ text }) => text),
          ),
        ),
      ],
    };
  }
  const ruling = rule.rulings.find(({ verdict }) => verdict === 'lost' || verdict === 'weakened');
  const loss = compactions.find(({ id }) => id === ruling?.compaction);
  if (!loss) return {};
  const flow = await witness.context.call('compaction.flow', { session, id: loss.id });
  const survivor = ruling?.survivor?.holder === 'summary' ? [ruling.survivor.text] : [];
  const caption = survivor.length > 0 ? 'The summary, with its closest passage marked' : 'The summary that replaced it';
  return {
    materials: [...given, ...quoting(flow.summary?.at.event, survivor, caption)],
    caveats: ['That the summary lacks the rule is judged by matching words, with no model'],
  };
}
