import { sha256Hex } from '#shared/transcript/message-hash.ts';
import { type Draft, type DraftExhibit, type Material, type Passage, passagesOf } from './draft.ts';
import { type Budget, cutDiff, cutExcerpt, LONG, SHORT } from './excerpt.ts';
import {
  type Block,
  type Exhibit,
  type Omission,
  type QuoteSource,
  REPORT_FORMAT,
  type Report,
  type ReportedSession,
} from './model.ts';
import { actions, caveats, summarise, timeline } from './narrative.ts';
import { envSecrets } from './redaction/env-files.ts';
import { createRedactor, type Redactor } from './redaction/redactor.ts';
import { ENV_RULES, RULES } from './redaction/rules.ts';
import type { Scanner, Secret } from './redaction/span.ts';
import { digest } from './seal.ts';
import { mapStrings, stringsIn } from './strings.ts';

export interface BuildOptions extends Pick<Report, 'id' | 'generator' | 'created'> {
  /** The user's terms and names, and what the sessions showed to be secret. */
  known: readonly Secret[];
  /** Beside our own. */
  rules: readonly Scanner[];
}

export interface BuiltReport {
  report: Report;
  /** For the author's eyes only. */
  hidden: Redactor['hidden'];
}

function redactorFor(draft: Draft, texts: string[], { known, rules }: BuildOptions): Redactor {
  if (!draft.redact) return { redact: (text) => text, hidden: new Map() };
  const showsEnv = draft.include.includes('env-file');
  const envFiles = draft.exhibits
    .flatMap(({ materials }) => materials.flatMap(passagesOf))
    .filter(({ omission }) => omission === 'env-file');
  return createRedactor(texts, {
    rules: [...RULES, ...rules, ...(showsEnv ? [] : ENV_RULES)],
    known: [
      ...draft.terms.map((value): Secret => ({ kind: 'term', value })),
      ...known,
      ...draft.exhibits.flatMap(({ secrets }) => secrets),
      ...envFiles.flatMap(({ text }) => envSecrets(text)),
    ].filter(({ kind, value }) => value.trim() !== '' && !(showsEnv && kind === 'env')),
    shown: draft.shown,
  });
}

function publishedSource({ source }: Passage, hashed: boolean = true): QuoteSource {
  if (source.type !== 'disk') return source;
  return { type: 'disk', path: source.path, time: source.time, sha256: hashed ? sha256Hex(source.text) : null };
}

function toBlock(material: Material, budget: Budget, include: readonly Omission[]): Block {
  const { caption } = material;
  if (material.type === 'image' && !include.includes('image')) {
    return { type: 'omitted', caption, source: material.source, reason: 'image' };
  }
  for (const passage of passagesOf(material)) {
    const reason = passage.omission;
    if (reason && !include.includes(reason))
      return { type: 'omitted', caption, source: publishedSource(passage, false), reason };
  }
  if (material.type === 'excerpt') {
    const { passage, marks } = material;
    return { type: 'excerpt', caption, source: publishedSource(passage), ...cutExcerpt(passage, marks, budget) };
  }
  if (material.type !== 'diff') return material;
  const { before, after } = material;
  return {
    type: 'diff',
    caption,
    before: { label: before.label, source: publishedSource(before) },
    after: { label: after.label, source: publishedSource(after) },
    ...cutDiff(before, after, budget),
  };
}

function toExhibit(draft: DraftExhibit, include: readonly Omission[]): Exhibit {
  const { kind, severity, claim, evidence, detail, note, source, materials, expanded } = draft;
  const blocks = materials.map((material) => toBlock(material, expanded ? LONG : SHORT, include));
  const exhibit = { kind, severity, claim, evidence, detail, note, source, blocks };
  return { ...exhibit, sha256: digest(exhibit) };
}

/** Each session once, as its latest pin described it. */
const distinctSessions = (sessions: ReportedSession[]): ReportedSession[] => [
  ...new Map(sessions.map((session) => [session.id, session])).values(),
];

/** Redacts the whole of every text first. Only then is anything cut, compared or hashed. */
export function buildReport(draft: Draft, options: BuildOptions): BuiltReport {
  const content = {
    title: draft.title,
    summary: draft.summary,
    sessions: distinctSessions(draft.exhibits.flatMap(({ sessions }) => sessions)),
    drafts: draft.exhibits.map((exhibit): DraftExhibit => ({ ...exhibit, id: '', sessions: [], secrets: [] })),
    conclusion: draft.conclusion,
  };
  const { redact, hidden } = redactorFor(draft, stringsIn(content), options);
  const { title, summary, sessions, drafts, conclusion } = mapStrings(content, (text) => redact(text).toWellFormed());
  const exhibits = drafts.map((exhibit) => toExhibit(exhibit, draft.include));
  const report: Omit<Report, 'seal'> = {
    format: REPORT_FORMAT,
    id: options.id,
    generator: options.generator,
    created: options.created,
    title: title.trim() || 'Evidence report',
    summary: summary.trim() || summarise(exhibits, sessions),
    timeline: timeline(drafts),
    exhibits,
    unverified: caveats(drafts, exhibits),
    actions: actions(drafts),
    conclusion: conclusion.trim(),
    sessions,
    redacted: draft.redact,
  };
  return { report: { ...report, seal: digest(report) }, hidden };
}
