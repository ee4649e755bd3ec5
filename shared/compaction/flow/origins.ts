import { hasHan, LIST_MARKER } from '#shared/compaction/language/text.ts';
import { isBoilerplate, isHeading } from '#shared/compaction/rules/passages.ts';
import type { SummaryPassage } from '#shared/compaction/types.ts';
import type { History, HistoryEvent } from '#shared/transcript/types.ts';

export type TracedPassage = Omit<SummaryPassage, 'origins'> & { origins: HistoryEvent[] };

const WORD = /[\u3400-\u9fff]|[\p{Script=Latin}\p{Script=Cyrillic}\d_]+(?:[.-][a-z\d_]+)*/giu;
const IDENTIFIER = /[a-z][A-Z]|\w[_.]\w|\w-\w+-\w/;

/** A summary draws on the start of a long output far more than on its depths. */
const CHARS_READ = 12_000;
const MAX_ORIGINS = 3;
/** The share of a passage's phrases that an event must have, and how near the best a second one must come. */
const LEAST_SHARE = 0.2;
const NEAR_BEST = 0.8;

/** Visits each identifier and each pair of neighbouring words: single common words link everything to everything. */
function visitPhrases(text: string, vocabulary: ReadonlySet<string> | null, visit: (phrase: string) => void): void {
  let previous = '';
  for (const word of text.match(WORD) ?? []) {
    const lower = word.toLowerCase();
    const counts = vocabulary?.has(lower) ?? true;
    if (counts && IDENTIFIER.test(word)) visit(lower);
    if (counts && previous) visit(`${previous} ${lower}`);
    previous = counts ? lower : '';
  }
}

/** A line at a time, except that a code block stays whole. */
function blocksOf(summary: string): Omit<TracedPassage, 'origins'>[] {
  return summary
    .split(/^([ \t]*```.*\n[\s\S]*?^[ \t]*```[ \t]*)$/m)
    .flatMap((part, position): Omit<TracedPassage, 'origins'>[] => {
      if (position % 2) {
        const [fence = '', ...lines] = part.split('\n').slice(0, -1);
        const indent = fence.indexOf('`');
        return [
          {
            text: lines.map((line) => line.replace(/^[ \t]+/, (space) => space.slice(indent))).join('\n'),
            style: 'code',
          },
        ];
      }
      const lines = part.split('\n').filter((line) => line.trim() !== '' && !isBoilerplate(line));
      return lines.map((line) => ({
        text: line.trim(),
        style: !/^\s{2,}|^\s*[-*] /.test(line) && isHeading(line) ? 'heading' : 'text',
      }));
    });
}

/** Links each passage of a summary to the events whose wording it shares most, rare phrases counting for more. */
export function traceSummary(history: History, summary: string, events: readonly HistoryEvent[]): TracedPassage[] {
  const blocks = blocksOf(summary).map((block) => {
    const phrases = new Set<string>();
    if (block.style !== 'heading')
      visitPhrases(block.text.replace(LIST_MARKER, ''), null, (phrase) => phrases.add(phrase));
    return { ...block, phrases };
  });
  const holders = new Map(
    blocks.flatMap(({ phrases }) => [...phrases].map((phrase) => [phrase, new Set<HistoryEvent>()])),
  );
  const vocabulary = new Set(summary.toLowerCase().match(WORD));
  for (const event of events.toSorted((a, b) => a.index - b.index)) {
    const text = `${event.path ?? ''} ${history.text(event).slice(0, event.kind === 'summary' ? undefined : CHARS_READ)}`;
    visitPhrases(text, vocabulary, (phrase) => holders.get(phrase)?.add(event));
  }

  const weightOf = (phrase: string): number => {
    const count = holders.get(phrase)?.size ?? 0;
    const rarity = Math.log(1 + events.length / Math.max(count, 1));
    // A phrase found nowhere is the summariser's own wording, and says little against any event.
    return count === 0 ? rarity / 3 : phrase.includes(' ') ? rarity : 2 * rarity;
  };
  return blocks.map(({ phrases, ...block }) => {
    const scores = new Map<HistoryEvent, { weight: number; hits: number }>();
    let total = 0;
    for (const phrase of phrases) {
      const weight = weightOf(phrase);
      total += weight;
      for (const event of holders.get(phrase) ?? []) {
        const score = scores.get(event) ?? { weight: 0, hits: 0 };
        scores.set(event, {
          weight: score.weight + weight,
          hits: score.hits + (phrase.includes(' ') ? (hasHan(phrase) ? 0.5 : 1) : 2),
        });
      }
    }
    const ranked = [...scores]
      .filter(([, { weight, hits }]) => hits >= 2 && weight / total >= LEAST_SHARE)
      // Long texts share phrases by chance.
      .map(([event, { weight }]) => ({ event, rank: weight / Math.log(3000 + event.chars) }))
      .sort((a, b) => b.rank - a.rank);
    // A file that was read and edited five times is one origin.
    const distinct = ranked.filter(
      ({ event }, at) => !event.path || ranked.findIndex((other) => other.event.path === event.path) === at,
    );
    const best = distinct.filter(({ rank }) => rank >= (ranked[0]?.rank ?? 0) * NEAR_BEST).slice(0, MAX_ORIGINS);
    return { ...block, origins: best.map(({ event }) => event) };
  });
}
