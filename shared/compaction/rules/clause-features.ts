import { hasHan, wordCount } from '#shared/compaction/language/text.ts';
import { classOf, holding, marked, pairs, wordsOf } from '#shared/compaction/language/words.ts';
import type { Clause, Sentence } from './clauses.ts';
import { CUES, type Cue } from './grammar.ts';

/** A clause as the classifiers see it. */
export interface Shape extends Clause {
  words: string[];
  /** One for each word. */
  classes: string[];
  cues: Cue[];
}

export function shapesOf({ clauses, grammar }: Sentence): Shape[] {
  return clauses.map((clause) => {
    const words = wordsOf(clause.text);
    const cues = CUES.filter((name) => grammar.cues[name].test(clause.text));
    return { ...clause, words, classes: words.map(classOf), cues };
  });
}

const sizeOf = (text: string): number => Math.round(Math.log2(wordCount(text) + 0.5));
const outlineOf = ({ classes }: Shape): string[] => classes.filter((name, at) => name !== classes[at - 1]);

function linkOf({ link }: Clause): string {
  if (/\b(?:also|btw|plus|fyi|fwiw|oh|thing|remember|mind|record|heads)\b|另外|还有|对了|顺便|记住|注意/i.test(link))
    return 'aside';
  return (
    link
      .toLowerCase()
      .replace('，', ',')
      .match(/\b(?:and|but|so|then)\b|[:：,–—-]/g)
      ?.at(-1) ?? 'none'
  );
}

function wordingFeatures(shape: Shape): string[] {
  const { words, cues } = shape;
  const outline = outlineOf(shape);
  return [
    ...marked('word', [...words, ...pairs(words)]),
    ...marked('class', [...outline, ...pairs(outline)]),
    ...marked('start', [outline.slice(0, 2).join(' '), outline.slice(0, 3).join(' ')]),
    ...marked('cue', cues),
  ];
}

/** For deciding whether a clause belongs to the same point as the one before it. */
export function joinFeatures(shapes: Shape[], at: number): string[] {
  const [before, shape, after] = [shapes[at - 1] as Shape, shapes[at] as Shape, shapes[at + 1]];
  const link = `link ${linkOf(shape)}`;
  const own = [`size ${sizeOf(shape.text)}`, `start ${shape.classes[0]}`, ...marked('cue', shape.cues)];
  const previous = marked('previous', [
    `size ${sizeOf(before.text)}`,
    `start ${before.classes[0]}`,
    ...marked('cue', before.cues),
  ]);
  const setting = [`declared ${shape.declared}`, `list ${shapes.length > 2}`, `chinese ${hasHan(shape.text)}`];
  return [
    ...new Set([
      'bias',
      link,
      ...own,
      ...previous,
      ...setting,
      ...marked(link, [...own, ...previous, ...setting]),
      ...marked('class', shape.classes),
      ...marked('previous class', before.classes),
      ...marked('word', shape.words.slice(0, 1)),
      ...before.cues.flatMap((cue) => marked(`${link} after ${cue}`, shape.cues)),
      `starts:${before.classes[0]} ${shape.classes[0]}`,
      `next link:${after && linkOf(after)}`,
    ]),
  ];
}

/** For deciding whether a run of clauses, one point, gives or takes back a standing instruction. */
export function pointFeatures(sentence: Sentence, shapes: Shape[], run: Shape[]): string[] {
  const first = run[0] as Shape;
  const at = shapes.indexOf(first);
  const [before, after] = [shapes[at - 1], shapes[at + run.length]];
  const link = `${before ? 'after ' : ''}${linkOf(first)}`;
  const flags = holding({
    opening: sentence.opening,
    declared: first.declared,
    introduces: run.at(-1)?.introduces,
    chinese: hasHan(first.text),
    long: sentence.length !== 'short',
    follows: before,
    joined: run.length > 1,
    code: /[a-z][A-Z]|`/.test(sentence.text),
  });
  return [
    ...new Set([
      'bias',
      ...flags,
      ...run.flatMap(wordingFeatures),
      `link:${link}`,
      ...marked('word before', wordsOf(first.link)),
      `link:${link} ${first.classes[0]}`,
      `size:${sizeOf(run.map(({ text }) => text).join(' '))}`,
      `sentence size:${sizeOf(sentence.text)}`,
      ...marked('previous', before && [`start ${before.classes[0]}`, ...before.cues]),
      ...marked('next', after && [`start ${after.classes[0]}`, ...after.cues]),
    ]),
  ];
}
