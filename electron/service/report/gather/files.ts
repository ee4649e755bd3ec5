import type { Witness } from '#electron/service/report/witness.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import type { ChainLink, ComparedSide, Comparison, Lifeline, StaleStretch, TraceHit } from '#shared/files/results.ts';
import type { Finding } from '#shared/findings/finding.ts';
import { formatPercent } from '#shared/format.ts';
import type { DraftMoment, Evidence, Material, Passage } from '#shared/report/draft.ts';
import type { PinOf } from '#shared/report/pin.ts';
import { isEnvFile } from '#shared/report/redaction/env-files.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { eventPassage, eventsOf, excerptOf, momentOf, PLAIN, publicLabel, quoteEvent } from './events.ts';

const QUOTED_HITS = 2;
const LISTED_HITS = 8;

async function versionPassage(
  witness: Witness,
  path: string,
  { version, text, lineNumbers }: ComparedSide,
): Promise<Passage & { label: string }> {
  const [event] = eventsOf(witness, [version.event]);
  const passage = { label: version.label, text, lineNumbers, omission: isEnvFile(path) ? ('env-file' as const) : null };
  if (event) return { ...passage, source: { ...witness.source(event, 'file'), path } };
  // A comparison may hold only the lines that the model saw. The hash, and the search for secrets, need them all.
  const { id } = version;
  const whole = await witness.context.call('files.compare', { session: witness.session.id, path, left: id, right: id });
  const time = version.origin === 'today' ? Date.now() : version.time;
  return { ...passage, source: { type: 'disk', path, time, text: whole.left?.text ?? text } };
}

async function comparisonMaterials(
  witness: Witness,
  { path, name, left, right }: Comparison,
  quotes: string[] = [],
): Promise<Material[]> {
  const sides = [left, right].filter((side) => side !== null);
  const [before, after] = await Promise.all(sides.map((side) => versionPassage(witness, path, side)));
  if (before && after) return [{ type: 'diff', caption: `How \`${name}\` differs`, before, after }];
  return before ? [excerptOf(`\`${name}\`: ${before.label}`, before, quotes)] : [];
}

export async function diffEvidence(witness: Witness, { session, path, left, right }: PinOf<'diff'>): Promise<Evidence> {
  const comparison = await witness.context.call('files.compare', { session, path, left, right });
  const versions = [comparison.left, comparison.right].flatMap((side) => side?.version ?? []);
  const events = eventsOf(
    witness,
    versions.map(({ event }) => event),
  );
  const levels = comparison.status === 'unverified' ? ['unverified'] : versions.map(({ evidence }) => evidence);
  const outcome = {
    same: 'is the same in both versions',
    changed: 'changed',
    missing: 'is missing',
    unverified: 'cannot be compared',
  };
  return {
    ...PLAIN,
    claim: `\`${comparison.name}\` ${outcome[comparison.status]}`,
    evidence: (['unverified', 'inferred'] as const).find((level) => levels.includes(level)) ?? 'recorded',
    detail: comparison.message,
    source: events[0] ? witness.source(events[0]) : null,
    materials: await comparisonMaterials(witness, comparison),
    moments: events.map((event) => momentOf(witness, event)),
    caveats: comparison.unseen.length > 0 ? ['Only the lines that the model saw are compared'] : [],
  };
}

function chainMoments(witness: Witness, name: string, { chain }: StaleStretch): DraftMoment[] {
  const file = `\`${baseName(name)}\``;
  const wording: Partial<Record<ChainLink['step'], string>> = {
    entered: `The model got its copy of ${file}`,
    changed: `By now ${file} had changed on disk`,
    reread: `The model read ${file} again`,
  };
  const steps = chain.filter(({ happened, step }) => happened && step !== 'context');
  const acts = steps.flatMap(({ step, at }) => (step === 'acted' && at ? at.event : []));
  return steps.flatMap(({ at, step, title, detail }) =>
    eventsOf(witness, [at?.event]).flatMap((event) => {
      // A failed edit is both the act and the first sign of the change.
      if (step === 'changed' && acts.includes((event.call ?? event).id)) return [];
      return {
        ...momentOf(witness, event, step === 'acted' ? [detail] : []),
        what: wording[step] ?? `${title} (${file})`,
      };
    }),
  );
}

const asCode = (line: string): string => (/^[^`\n]+$/.test(line) ? `\`${line}\`` : line);

/** A later read of the same text, where there is one: unlike a commit or a backup, any reader can check it. */
function checkableVersion({ versions }: Lifeline, id: string): string {
  const revision = versions.find((version) => version.id === id)?.revision ?? Number.NaN;
  return versions.find((version) => version.revision === revision && version.origin === 'read')?.id ?? id;
}

/** The copy that the model held against what the file had become, and the steps between. */
export async function staleCopy(witness: Witness, { session, path, events }: Finding): Promise<Partial<Evidence>> {
  if (!path) return {};
  const lifeline = await witness.context.call('files.lifeline', { session, path });
  const stretch = lifeline.stretches.find(({ uses }) => uses.some(({ event }) => event && events.includes(event)));
  if (!stretch) return {};
  const comparison = await witness.context.call('files.compare', {
    session,
    path,
    left: stretch.copy,
    right: checkableVersion(lifeline, stretch.disk),
  });
  // The detail of a use is a line of the file.
  const rows = stretch.chain.map(({ step, title, detail, evidence }) => [
    title,
    step !== 'acted' ? detail : isEnvFile(path) ? '' : asCode(detail),
    evidence,
  ]);
  const relied = stretch.chain.flatMap(({ step, detail }) => (step === 'acted' ? detail : []));
  const copies = await comparisonMaterials(witness, comparison, relied);
  const [use] = eventsOf(witness, events);
  return {
    materials: [
      { type: 'table', caption: 'How the copy went out of date', columns: ['Step', 'Detail', 'Evidence'], rows },
      ...copies.filter((copy) => copy.type !== 'excerpt' || copy.marks.length > 0),
      ...[use, use?.result?.failed ? use.result : undefined].flatMap((event) =>
        event ? quoteEvent(witness, event) : [],
      ),
    ],
    moments: chainMoments(witness, lifeline.name, stretch),
    caveats: stretch.chain.flatMap(({ step, title, detail, evidence }) =>
      evidence !== 'unverified' ? [] : step === 'acted' ? title : `${title}. ${detail}`,
    ),
  };
}

const matchedText = ({ excerpt }: TraceHit): string[] => excerpt.flatMap(({ text, matched }) => (matched ? text : []));

export async function traceEvidence(witness: Witness, { session, text, at }: PinOf<'trace'>): Promise<Evidence> {
  const trace = await witness.context.call('files.trace', { session, text, at });
  const { history } = witness.session;
  const hits = [...trace.dropped, ...trace.hits].slice(0, LISTED_HITS);
  const response = history.responses.get(trace.request)?.events ?? [];
  const user = history.event(at) ?? response.find((event) => history.text(event).includes(text)) ?? response[0];
  const passage = user && eventPassage(witness, user);
  const isQuotable = /^[^\n`]{1,80}$/.test(text) && passage?.omission === null && passage.text.includes(text);
  const origins = hits
    .slice(0, QUOTED_HITS)
    .flatMap((hit) => eventsOf(witness, [hit.event]).map((event) => ({ hit, event })));
  const rows = hits.map((hit) => [
    hit.event || hit.path ? publicLabel(witness, hit.event, hit.label) : CATEGORY_LABELS[hit.category],
    formatPercent(hit.score),
    trace.dropped.includes(hit) ? 'no longer in context' : hit.freshness.replace('-', ' '),
    hit.evidence,
  ]);
  const table: Material = {
    type: 'table',
    caption: 'What holds the text',
    columns: ['Item', 'Match', 'State', 'Evidence'],
    rows,
  };
  return {
    ...PLAIN,
    claim: `${isQuotable ? `Where \`${text}\` came from` : 'Where the marked text came from'}. ${trace.summary}`,
    evidence: hits[0]?.evidence ?? 'inferred',
    source: user ? witness.source(user) : null,
    materials: [
      ...(user ? quoteEvent(witness, user, [text], 'The traced text, marked') : []),
      ...(rows.length > 0 ? [table] : []),
      ...origins.flatMap(({ hit, event }) => quoteEvent(witness, event, matchedText(hit))),
    ],
    moments: [user, ...origins.map(({ event }) => event)].flatMap((event) => (event ? momentOf(witness, event) : [])),
    caveats: ['Matching text shows what the model could have drawn on, not what it did draw on'],
  };
}
