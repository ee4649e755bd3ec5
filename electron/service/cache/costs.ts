import type { ServiceContext } from '#electron/service/types.ts';
import type { CostGroup, CostReport, CostRow } from '#shared/api/cache.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { unpack } from '#shared/cache/facts.ts';
import { ledgerOf } from '#shared/cache/ledger.ts';
import { type Charge, chargeOf, spendOf } from '#shared/cache/spend.ts';
import { CAUSE_LABELS } from '#shared/cache/types.ts';
import { pricesOf } from './prices.ts';

interface Owned {
  session: SessionSummary;
  charge: Charge;
}

const GROUPS: Record<CostGroup, (owned: Owned) => [key: string, label: string] | null> = {
  session: ({ session }) => [session.id, session.title],
  project: ({ session }) => [session.project, session.project],
  model: ({ charge }) => [charge.bill.model, charge.bill.model],
  cause: ({ charge: { loss } }) => loss && [loss.cause, CAUSE_LABELS[loss.cause]],
};

/** The sessions that this one descends from, the nearest first. */
function ancestorsOf(session: SessionSummary, known: ReadonlyMap<string | null, SessionSummary>): SessionSummary[] {
  const line = new Set([session]);
  for (const member of line) line.add(known.get(member.forkOf) ?? member);
  return [...line].slice(1);
}

const byId = (context: ServiceContext): Map<string | null, SessionSummary> =>
  new Map(context.sessions.list().map((session) => [session.id, session]));

/** One session's charges, read from its log as it stands: its own, and those that it copied when it was forked. */
export function chargesOf(context: ServiceContext, id: string): { own: Charge[]; inherited: Charge[] } {
  const ancestors = ancestorsOf(context.sessions.summary(id), byId(context));
  const histories = ancestors.map((ancestor) => context.sessions.open(ancestor.id).history);
  const { own = [], inherited = [] } = Object.groupBy(ledgerOf(context.sessions.open(id)), ({ step }) =>
    histories.some(({ responses }) => responses.has(step.request.id)) ? 'inherited' : 'own',
  );
  return { own: own.map(chargeOf), inherited: inherited.map(chargeOf) };
}

type Gathered = Pick<CostReport, 'copies' | 'pending'> & { owned: Owned[] };

/** From stored facts. A response belongs to the first session that holds it, ancestors before their forks. */
function gatherAll(context: ServiceContext, project: string | undefined): Gathered {
  const known = byId(context);
  const facts = context.sessions.facts('cache');
  const generations = [...known.values()]
    .reverse()
    .map((session) => ({ session, depth: ancestorsOf(session, known).length }));
  const seen = new Set<string>();
  const gathered: Gathered = { owned: [], copies: 0, pending: 0 };
  for (const { session } of generations.sort((a, b) => a.depth - b.depth)) {
    const stored = facts.get(session.id);
    const charges = stored ? unpack(stored) : [];
    const own = charges.filter(({ key }) => !seen.has(key));
    for (const { key } of own) seen.add(key);
    // The demo was never billed.
    if (project === undefined ? session.demo && !allDemo(known) : session.project !== project) continue;
    if (!stored) gathered.pending++;
    gathered.copies += charges.length - own.length;
    for (const charge of own) gathered.owned.push({ session, charge });
  }
  return gathered;
}

const allDemo = (known: ReadonlyMap<string | null, SessionSummary>): boolean =>
  [...known.values()].every(({ demo }) => demo);

function gatherOne(context: ServiceContext, id: string): Gathered {
  const session = context.sessions.summary(id);
  const { own, inherited } = chargesOf(context, id);
  return { owned: own.map((charge) => ({ session, charge })), copies: inherited.length, pending: 0 };
}

export function costReport(
  context: ServiceContext,
  { by, session, project }: { by: CostGroup; session?: string; project?: string },
): CostReport {
  const prices = pricesOf(context);
  const { owned, copies, pending } = session === undefined ? gatherAll(context, project) : gatherOne(context, session);
  const groups = new Map<string, { label: string; charges: Charge[] }>();
  for (const one of owned) {
    const [key, label] = GROUPS[by](one) ?? [];
    if (key === undefined || label === undefined) continue;
    groups.getOrInsert(key, { label, charges: [] }).charges.push(one.charge);
  }
  const price = (row: CostRow): number => (by === 'cause' ? row.breakCost : row.cost) ?? -1;
  const rows = [...groups]
    .map(([key, { label, charges }]) => ({ key, label, ...spendOf(charges, prices) }))
    .sort((a, b) => price(b) - price(a) || b.recomputed - a.recomputed);
  const total = spendOf(
    owned.map(({ charge }) => charge),
    prices,
  );
  return { rows, total, copies, pending };
}
