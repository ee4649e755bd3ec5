import type { Session } from '#shared/context/types.ts';
import { plural } from '#shared/format.ts';
import { type ApiFailure, apiFailure } from '#shared/transcript/api-failure.ts';
import { RETRY } from '#shared/transcript/retries.ts';
import { labelOf } from '#shared/transcript/text.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { type ApiCause, likelyCause } from './api-causes.ts';
import { type Analysis, type Finding, raise } from './finding.ts';

type Failure = ApiFailure & { event: HistoryEvent };

const LISTED_EVENTS = 12;

function apiError(session: Session, cause: ApiCause, failures: Failure[]): Finding | [] {
  const final = failures.filter((failure) => failure.final);
  const main = final[0] ?? failures[0];
  if (!main) return [];
  const retries = failures.length - final.length;
  const what =
    final.length > 0
      ? `${plural(final.length, 'request')} failed`
      : `${plural(retries, 'attempt')} failed and ${retries === 1 ? 'was' : 'were'} retried`;
  const said = [main.status && `Status ${main.status}.`, main.message && `It said: “${labelOf(main.message)}”`];
  const nature = cause.context || cause.id === 'unknown' ? null : 'This is no fault of the context.';
  const retried = final.length > 0 && retries > 0 && `${plural(retries, 'other attempt')} had the same cause.`;
  return raise(session, {
    kind: 'api-error',
    key: `${cause.id}:${failures[0]?.event.origin}`,
    severity: final.length > 0 ? 'warning' : 'note',
    title: `${what}: ${cause.wording}.`,
    detail: [nature, retried, ...said, main.event.name === RETRY && 'The request log has the same messages sent again.']
      .filter(Boolean)
      .join(' '),
    advice: cause.advice,
    // The failure is recorded; its cause is read from its wording and status.
    evidence: 'recorded',
    quote: main.message.slice(0, 2000) || undefined,
    events: [main, ...failures.filter((failure) => failure !== main)].slice(0, LISTED_EVENTS).map(({ event }) => event),
    weight: final.length > 0 ? Math.min(60, 35 + 5 * final.length) : 10,
    view: 'timeline',
  });
}

/** One finding for each cause: an outage is one problem, however many requests it took down. */
export const analyseApiErrors: Analysis = (session) => {
  const failures = session.history.events.flatMap((event) => {
    const failure = apiFailure(session.history, event);
    return failure ? { ...failure, event } : [];
  });
  const findings = [...Map.groupBy(failures, likelyCause)].flatMap(([cause, group]) => apiError(session, cause, group));
  return { findings, facts: null };
};
