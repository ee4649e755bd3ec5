import type { CacheOverview, cacheMethods, RequestDetail } from '#shared/api/cache.ts';
import { changesOf } from '#shared/cache/changes.ts';
import { type Account, ledgerOf } from '#shared/cache/ledger.ts';
import { prefixOf } from '#shared/cache/prefix.ts';
import { disagreementOf, reasoningOf } from '#shared/cache/reasoning.ts';
import { spendOf } from '#shared/cache/spend.ts';
import { idleTime } from '#shared/cache/steps.ts';
import { LIFETIMES } from '#shared/cache/types.ts';
import { withLifetime, withRewrite } from '#shared/cache/what-if.ts';
import type { Session } from '#shared/context/types.ts';
import { UserError } from '#shared/user-error.ts';
import { chargesOf, costReport } from './cache/costs.ts';
import { priceRows, pricesOf, setPrice } from './cache/prices.ts';
import { barOf, pricedBreak, rowOf } from './cache/rows.ts';
import type { Handlers, ServiceContext } from './types.ts';

function accountOf(session: Session, id: string): Account {
  const account = ledgerOf(session)[session.replay.request(id)?.index ?? -1];
  if (!account) throw new UserError(`Session ${session.id} has no request ${id}.`);
  return account;
}

function conversationsOf({ history, replay }: Session): CacheOverview['conversations'] {
  return [...new Map(replay.requests.map(({ agent, id }) => [agent, id]))].map(([agent, last]) => {
    const known = agent === null ? undefined : history.agents.get(agent);
    const label = agent === null ? 'Main conversation' : `Subagent: ${known?.description ?? known?.type ?? agent}`;
    return { agent, label, last };
  });
}

function overview(context: ServiceContext, id: string, agent: string | null): CacheOverview {
  const prices = pricesOf(context);
  const session = context.sessions.open(id);
  const accounts = ledgerOf(session).filter(({ step }) => step.request.agent === agent);
  return {
    conversations: conversationsOf(session),
    latest: session.replay.requests.at(-1)?.id ?? null,
    reported: accounts.some(({ step }) => step.outcome.read !== null && step.outcome.cached > 0),
    bars: accounts.map(barOf),
    breaks: accounts.flatMap((account) => pricedBreak(account, prices) ?? []),
    alternatives: LIFETIMES.filter((lifetime) => accounts.some(({ step }) => step.outcome.lifetime !== lifetime)),
    spend: spendOf(chargesOf(context, id).own, prices),
  };
}

function detail(context: ServiceContext, session: Session, id: string): RequestDetail {
  const account = accountOf(session, id);
  const { previous } = account.step.request;
  return {
    ...rowOf(account, pricesOf(context)),
    previous: previous && {
      id: previous.id,
      index: previous.index,
      model: previous.response.model,
      idleMs: idleTime(account.step),
    },
    event: account.step.request.response.events[0]?.id ?? null,
    reasoning: reasoningOf(account),
    disagreement: disagreementOf(account),
    prefix: prefixOf(session.replay, account),
  };
}

export const handlers: Handlers<typeof cacheMethods> = {
  'cache.band': ({ sessions }, { session }) => {
    const ledger = ledgerOf(sessions.open(session));
    return {
      read: ledger.map(({ step: { outcome, request } }) =>
        outcome.read === null ? null : Math.round((100 * outcome.read) / Math.max(1, request.tokens)),
      ),
      breaks: ledger.flatMap(({ step: { request }, loss }) =>
        loss ? [{ index: request.index, request: request.id, cause: loss.cause, expected: loss.expected }] : [],
      ),
    };
  },
  'cache.requests': (context, { session }) => {
    const prices = pricesOf(context);
    return ledgerOf(context.sessions.open(session)).map((account) => rowOf(account, prices));
  },
  'cache.overview': (context, { session, agent }) => overview(context, session, agent),
  'cache.request': (context, { session, request }) => detail(context, context.sessions.open(session), request),
  'cache.changes': ({ sessions }, { session: id, request }) => {
    const session = sessions.open(id);
    return changesOf(session.replay, accountOf(session, request).step.request);
  },
  'cache.whatIf': (context, { session: id, change }) => {
    const session = context.sessions.open(id);
    return change.kind === 'lifetime'
      ? withLifetime(session, change.agent, change.lifetime, pricesOf(context))
      : withRewrite(session, accountOf(session, change.request).step.request, change, pricesOf(context));
  },
  'cache.costs': costReport,
  'cache.prices': priceRows,
  'cache.setPrice': (context, { model, rates }) => {
    setPrice(context, model, rates);
    return priceRows(context);
  },
};
