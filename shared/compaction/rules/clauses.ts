import {
  hasHan,
  LIST_MARKER,
  type Span,
  sentences,
  split,
  whole,
  wordCount,
} from '#shared/compaction/language/text.ts';
import { typedText } from '#shared/compaction/language/typed-text.ts';
import { chinese } from './chinese.ts';
import { english } from './english.ts';
import type { Grammar } from './grammar.ts';

/** `text` is the clause without its filler, and with quotations masked. */
export interface Clause extends Span {
  /** The punctuation and filler between it and the clause before. */
  link: string;
  /** Under a heading that announces rules. */
  declared: boolean;
  /** Stands before a colon. */
  introduces: boolean;
}

/** A sentence that the user typed. */
export interface Sentence {
  text: string;
  grammar: Grammar;
  clauses: Clause[];
  isQuestion: boolean;
  /** The first of the conversation, which is usually the task. */
  opening: boolean;
  /** The longer a prompt, the more of its general statements describe and do not prescribe. */
  length: 'short' | 'long' | 'document';
}

const MAX_SENTENCE_CHARS = 600;
const SHORT_PROMPT = { words: 36, lines: 3 };
/** Beyond this a prompt is a specification or a document, where "must" and "should" describe the product. */
const DOCUMENT_CHARS = 1500;
/** Of a very long prompt, only so much of each end can have been typed. */
const TYPED_AT_EACH_END = 10_000;

export const typedPart = (text: string): string =>
  text.length > 2 * TYPED_AT_EACH_END
    ? `${text.slice(0, TYPED_AT_EACH_END)}\n\n${text.slice(-TYPED_AT_EACH_END)}`
    : text;

/** The user's own clauses, and whether they announce rules to come. */
function readClauses(sentence: Span, grammar: Grammar, underHeading: boolean): [Clause[], announces: boolean] {
  const between = (from: number, to: number): string => sentence.text.slice(from - sentence.start, to - sentence.start);
  const clauses: Clause[] = [];
  let [declared, announces, from] = [underHeading, false, sentence.start];
  for (const span of split(sentence, grammar.clauseBreak)) {
    const filler = grammar.filler.exec(span.text)?.[0] ?? '';
    const text = span.text.slice(filler.length).replace(/[\s.!?:。！？]+$/, '');
    if (!/\p{L}/u.test(text)) continue;
    if (grammar.report.test(text) && !grammar.lasting.test(text) && !grammar.cues.negative.test(text)) break;
    const start = span.start + filler.length;
    const end = start + text.length;
    announces = grammar.heading.test(text);
    const introduces = /[:：]/.test(between(end, end + 1));
    if (announces) declared = true;
    else clauses.push({ text, start, end, link: between(from, start), declared, introduces });
    from = end;
  }
  const listGoesOn = declared && !underHeading && /[:：].*[^.。!]$/.test(sentence.text);
  return [clauses, announces || listGoesOn];
}

/** What the user typed in a prompt, in clauses that keep their offsets in it. */
export function readSentences(prompt: string, isFirst: boolean): Sentence[] {
  const lines = split(whole(typedText(prompt)), /\n+/g);
  const typed = lines.map(({ text }) => text).join(' ');
  const isShort = wordCount(typed) <= SHORT_PROMPT.words && prompt.split('\n').length <= SHORT_PROMPT.lines;
  const length = isShort ? 'short' : typed.length > DOCUMENT_CHARS ? 'document' : 'long';
  const read: Sentence[] = [];
  let heading = 'none' as 'none' | 'open' | 'list';
  for (const line of lines) {
    const marker = LIST_MARKER.exec(line.text)?.[0] ?? '';
    const isTitle = line.text.startsWith('#');
    if (isTitle || (heading === 'list' && !marker)) heading = 'none';
    if (heading === 'open' && marker) heading = 'list';
    const item = { ...line, text: line.text.slice(marker.length), start: line.start + marker.length };
    const mayAnnounce = length !== 'document' || isTitle || /[:：]$/.test(line.text);
    for (const [position, span] of sentences(item).entries()) {
      const { text } = span;
      const grammar = hasHan(text) ? chinese : english;
      const declared = heading === 'open' || (heading === 'list' && position === 0);
      if (text.length > MAX_SENTENCE_CHARS || !(mayAnnounce || declared || grammar.cues.firm.test(text))) continue;
      const [clauses, announces] = readClauses(span, grammar, declared);
      const isQuestion = grammar.question.test(text);
      if (announces && mayAnnounce && !isQuestion) heading = 'open';
      if (isTitle || (grammar.passing.test(text) && !grammar.lasting.test(text))) continue;
      read.push({ text, grammar, clauses, isQuestion, opening: isFirst && read.length === 0, length });
    }
  }
  return read;
}
