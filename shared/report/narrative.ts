import { plural } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import type { DraftExhibit } from './draft.ts';
import { clip, numberedLines } from './excerpt.ts';
import type { Exhibit, LogSource, Moment, ReportedSession } from './model.ts';
import { utc } from './render/wording.ts';

export const SUMMARY_CLAIMS = 3;
const TIMELINE_LENGTH = 12;
const QUOTE_COLUMNS = 160;

const asSentence = (text: string): string => (/[.!?。]["”’`]?$/.test(text) ? text : `${text}.`);

function setting(sessions: readonly ReportedSession[]): string {
  const folders = [...new Set(sessions.flatMap(({ cwd }) => (cwd ? `\`${baseName(cwd)}\`` : [])))];
  const days = [
    ...new Set(
      sessions
        .flatMap(({ started, ended }) => [started, ended])
        .flatMap((time) => (time === null ? [] : utc(time).slice(0, 10))),
    ),
  ].sort();
  const where = folders.length > 0 ? ` in ${folders.join(' and ')}` : '';
  const when = days.length > 1 ? `, from ${days[0]} to ${days.at(-1)}` : days.map((day) => `, on ${day}`).join('');
  return `This is about ${sessions.length === 1 ? 'a Claude Code session' : `${sessions.length} Claude Code sessions`}${where}${when}.`;
}

/** Each distinct sentence once, with the exhibits that it is about. */
function attributed(sentences: string[][]): string[] {
  const numbered = sentences.flatMap((own, index) => [...new Set(own)].map((text) => ({ text, number: index + 1 })));
  return [...Map.groupBy(numbered, ({ text }) => text)].flatMap(([text, uses]) =>
    text === ''
      ? []
      : `${asSentence(text)} (${uses.length > 1 ? 'Exhibits' : 'Exhibit'} ${uses.map(({ number }) => number).join(', ')})`,
  );
}

const GRAVITY = { warning: 0, note: 1 };

/** What happened, from the gravest claims. */
export function summarise(exhibits: readonly Exhibit[], sessions: readonly ReportedSession[]): string {
  if (exhibits.length === 0) return '';
  const gravity = ({ severity }: Exhibit): number => (severity ? GRAVITY[severity] : 2);
  const claims = exhibits.filter(({ kind }) => kind !== 'event').toSorted((a, b) => gravity(a) - gravity(b));
  const gravest = claims.slice(0, SUMMARY_CLAIMS);
  const told = attributed(exhibits.map((exhibit) => (gravest.includes(exhibit) ? [exhibit.claim] : [])));
  const rest = claims.slice(SUMMARY_CLAIMS).filter(({ severity }) => severity === 'warning').length;
  const story = [
    ...(told.length > 0 ? told : [`It quotes ${plural(exhibits.length, 'event')}, and makes no finding.`]),
    ...(rest > 0 ? [`The evidence shows ${plural(rest, 'more problem')}.`] : []),
  ];
  return [setting(sessions), ...story].join('\n\n');
}

/** Within a second, the order of the log is the better guide: a summary is stamped before its compaction. */
const second = ({ time }: LogSource): number => Math.floor((time ?? 0) / 1000);

/** In time order. Each exhibit gives its main moment before any gives a second. */
export function timeline(exhibits: readonly DraftExhibit[]): Moment[] {
  const ranked = exhibits
    .flatMap(({ moments }, index) => moments.map((moment, rank) => ({ ...moment, rank, exhibit: index + 1 })))
    .sort((a, b) => a.rank - b.rank);
  const byPlace = Map.groupBy(ranked, ({ source }) => `${source.file}:${source.record ?? source.line}`);
  return [...byPlace.values()]
    .flatMap((same) => same.slice(0, 1))
    .slice(0, TIMELINE_LENGTH)
    .sort(({ source: a }, { source: b }) => second(a) - second(b) || a.line - b.line)
    .map(({ what, source, quoted, exhibit }) => {
      const { line = 0, column = 0 } = quoted?.marks[0] ?? {};
      const first =
        quoted && numberedLines(quoted.passage).find(({ text, position }) => position >= line && text.trim() !== '');
      const quote = first
        ? { number: first.number, text: clip(first.text, QUOTE_COLUMNS, column), marked: false }
        : null;
      return { what, quote, source, exhibit };
    });
}

const EVIDENCE_CAVEATS = {
  recorded: '',
  inferred: 'The claim follows from how Claude Code is known to behave. The log does not show it directly',
  unverified: 'The log cannot show whether the claim holds',
};

function blockCaveats({ blocks }: Exhibit): string[] {
  return blocks.flatMap((block) => {
    if (block.type === 'omitted') return 'Some evidence was left out for privacy';
    const sources =
      block.type === 'diff' ? [block.before.source, block.after.source] : 'source' in block ? [block.source] : [];
    return sources.some(({ type }) => type === 'disk')
      ? "Content from the author's disk is not in the transcript, so it rests on the author's word"
      : [];
  });
}

export const caveats = (drafts: readonly DraftExhibit[], exhibits: readonly Exhibit[]): string[] =>
  attributed(
    exhibits.map((exhibit, index) => [
      ...(drafts[index]?.caveats ?? []),
      drafts[index]?.doubt ?? EVIDENCE_CAVEATS[exhibit.evidence],
      ...blockCaveats(exhibit),
    ]),
  );

export const actions = (drafts: readonly DraftExhibit[]): string[] => attributed(drafts.map(({ advice }) => [advice]));
