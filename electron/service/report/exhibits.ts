import type { ServiceContext } from '#electron/service/types.ts';
import { type Draft, type DraftExhibit, type Evidence, passagesOf } from '#shared/report/draft.ts';
import { SUMMARY_CLAIMS } from '#shared/report/narrative.ts';
import type { Pin } from '#shared/report/pin.ts';
import { pinId } from '#shared/report/pin-id.ts';
import { knownScanner } from '#shared/report/redaction/known.ts';
import { distinctSecrets, findSecrets } from '#shared/report/redaction/redactor.ts';
import { stringsIn } from '#shared/report/strings.ts';
import { newDraft, withExhibits } from './drafts.ts';
import { environmentOf } from './environment.ts';
import { compactionEvidence } from './gather/compaction.ts';
import { eventEvidence } from './gather/events.ts';
import { diffEvidence, traceEvidence } from './gather/files.ts';
import { findingEvidence } from './gather/findings.ts';
import { memoryEvidence, regressionEvidence } from './gather/memory.ts';
import { cacheEvidence, comparisonEvidence } from './gather/requests.ts';
import { secretsOfSessions } from './secrets.ts';
import { type Witness, witness } from './witness.ts';

const MAX_WARNINGS = 20;
/** Notes are added until a session has this many exhibits. */
const ENOUGH = 5;
const NOTES_OF_A_KIND = 2;

function gather(subject: Witness, pin: Pin): Evidence | Promise<Evidence> {
  switch (pin.type) {
    case 'finding':
      return findingEvidence(subject, pin);
    case 'event':
      return eventEvidence(subject, pin);
    case 'diff':
      return diffEvidence(subject, pin);
    case 'trace':
      return traceEvidence(subject, pin);
    case 'comparison':
      return comparisonEvidence(subject, pin);
    case 'compaction':
      return compactionEvidence(subject, pin);
    case 'memory':
      return memoryEvidence(subject, pin);
    case 'regression':
      return regressionEvidence(subject, pin);
    case 'cache-break':
      return cacheEvidence(subject, pin);
  }
}

function quotedSessions({ materials, moments }: Evidence): string[] {
  const sources = [...materials.flatMap(passagesOf), ...moments].map(({ source }) => source);
  return sources.flatMap((source) => (source.type === 'disk' ? [] : source.session));
}

/** An analysis writes clock times in the author's time zone, and the rest of a report is in UTC. */
function withTimeZone({ detail, source }: Evidence): string {
  const time = new Date(source?.time ?? Date.now());
  if (time.getTimezoneOffset() === 0 || !/\b\d\d:\d\d\b/.test(detail)) return detail;
  const zone = time.toLocaleString('en-US', { timeZoneName: 'longOffset' }).replace(/.*GMT/, 'UTC');
  return `${detail} (Times that name no zone are ${zone}.)`;
}

/** Freezes what a pin names: the exhibit needs nothing more of the archive or the disk. */
export async function freeze(context: ServiceContext, pin: Pin): Promise<DraftExhibit> {
  const evidence = await gather(witness(context, pin.session), pin);
  const ids = [...new Set([pin.session, ...quotedSessions(evidence)])];
  const sessions = await Promise.all(ids.map((id) => environmentOf(witness(context, id))));
  const known = knownScanner(secretsOfSessions(context, [...ids, ...(evidence.listed ?? [])]));
  const secrets = distinctSecrets(stringsIn([evidence, sessions]).flatMap((text) => findSecrets(text, [known])));
  return {
    ...evidence,
    detail: withTimeZone(evidence),
    id: pinId(pin),
    kind: pin.type,
    note: '',
    expanded: false,
    sessions,
    secrets,
  };
}

/** The worst findings. Without any, the task and its outcome. */
async function suggestedPins(context: ServiceContext, session: string): Promise<Pin[]> {
  await context.sessions.analyse([session]);
  const findings = await context.call('findings.list', { session });
  const ofSeverity = Object.groupBy(findings, ({ severity }) => severity);
  const warnings = ofSeverity.warning?.slice(0, MAX_WARNINGS) ?? [];
  const notes = [...Map.groupBy(ofSeverity.note ?? [], ({ kind }) => kind).values()].flatMap((ofKind) =>
    ofKind.slice(0, NOTES_OF_A_KIND),
  );
  // The summary tells the worst few, and a story reads best with each cause before its effect.
  const leading = warnings.slice(0, SUMMARY_CLAIMS).sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  const chosen = [...leading, ...warnings.slice(SUMMARY_CLAIMS), ...notes].slice(0, Math.max(ENOUGH, warnings.length));
  if (chosen.length > 0) return chosen.map(({ id }) => ({ type: 'finding', session, finding: id }));
  const live = context.sessions
    .open(session)
    .history.events.filter(({ agent, abandoned }) => agent === null && !abandoned);
  const ends = [live.find(({ kind }) => kind === 'prompt'), live.findLast(({ kind }) => kind === 'reply')];
  return ends.flatMap((event) => (event ? { type: 'event', session, event: event.id } : []));
}

/** A title that is a long prompt cut short reads better as its first sentence. */
const headline = (title: string): string => /^(.{15,}?)[.!?] (?=[A-Z].*…$)/.exec(title)?.[1] ?? title;

/** A draft about whole sessions, not yet saved. */
export async function draftFromFindings(context: ServiceContext, sessions: readonly string[]): Promise<Draft> {
  const exhibits: DraftExhibit[] = [];
  for (const session of sessions) {
    for (const pin of await suggestedPins(context, session)) exhibits.push(await freeze(context, pin));
  }
  const title = sessions.map((id) => headline(context.sessions.summary(id).title)).join('; ');
  const isWarning = ({ severity }: DraftExhibit): number => Number(severity === 'warning');
  return withExhibits(
    newDraft(title),
    exhibits.toSorted((a, b) => isWarning(b) - isWarning(a)),
  );
}
