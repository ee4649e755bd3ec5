import { contentLines, frontmatterLength, type Line } from './markdown.ts';
import { headingStance, isImperative, isTentative, type Stance, stanceOf } from './stance.ts';

export interface Clause {
  text: string;
  stance: Stance;
  /** A line of a shell block: all of it is a command. */
  isCommand: boolean;
  line: Line;
  /** The clauses of its sentence, itself included. */
  sentence: Clause[];
  /** The heading and lead-in above it. */
  context: string;
}

const SENTENCE_END = /[.!?](?=\s|$)|[。！？]/g;
const CLAUSE_START =
  /[;；，（）()|]|,\s|\s[—–-]+\s|—|\s(?=(?:and (?:make sure|check|ensure|fix|verify)|but|because|since|so|to avoid|or else|instead of|rather than|over|after (?:I|we)|and (?:never|don['’]t|do not))\s)|(?<!\b(?:is|are|do|does|did|should|must|will|can|may|has|have))\s(?=(?:not|never)\s(?!work))|(?=而不是|而非|(?<![不需])要用|改用)/gi;
/** A note that opens a line with one of these has withdrawn what follows. */
const WITHDRAWAL = /^\W*(?:SUPERSEDED|OUTDATED|OBSOLETE|DEPRECATED|HISTORICAL)\b/;

/** Code spans and link targets are blanked, so that their punctuation and words are not read as prose. */
export const proseOf = (text: string): string =>
  text.replace(/`[^`]*`|\]\([^)]*\)|\be\.g\.|\bi\.e\./g, (span) => '_'.repeat(span.length));

export const codeSpans = (text: string): string[] => [...text.matchAll(/`([^`]+)`/g)].map((match) => match[1] ?? '');

function splitAt(text: string, boundary: RegExp): string[] {
  const matches = [...proseOf(text).matchAll(boundary)];
  const starts = [0, ...matches.map((match) => match.index + match[0].length)];
  return starts.map((start, at) => text.slice(start, matches[at]?.index).trim()).filter(Boolean);
}

export const sentencesIn = (text: string): string[] => splitAt(text, SENTENCE_END);

export const sentenceOf = ({ sentence }: Clause): string => sentence.map(({ text }) => text).join(', ');

/** Whether it tells the reader what to do, as opposed to describing something. */
export const isDirective = ({ isCommand, text }: Clause): boolean =>
  isCommand || isImperative(text) || /(?:^|:)\W*$/.test(proseOf(text).replaceAll('_', ''));

function sentenceClauses(text: string, line: Line, leadIn: Stance, context: string): Clause[] {
  const tentative = leadIn === 'aside' || isTentative(proseOf(text));
  const sentence: Clause[] = [];
  let stance = leadIn;
  for (const part of splitAt(text, CLAUSE_START)) {
    // Under "Don't:", an item that starts with a verb is still forbidden.
    stance = leadIn === 'against' && sentence.length === 0 ? leadIn : stanceOf(proseOf(part), stance);
    sentence.push({ text: part, stance: tentative ? 'aside' : stance, isCommand: false, line, sentence, context });
  }
  return sentence;
}

function commandClause(line: Line, leadIn: Stance, context: string): Clause[] {
  if (!/^(?:(?:ba|z)?sh|shell|console)?$/.test(line.code ?? '')) return [];
  const [text = '', comment = ''] = line.text.replace(/^\s*\$ /, '').split(/(?:^|\s)#/);
  const sentence: Clause[] = [];
  const stance = leadIn === 'for' ? commentStance(comment) : leadIn;
  sentence.push({ text: text.trim(), stance, isCommand: true, line, sentence, context });
  return sentence;
}

/** "# no watch" describes the command; "# fails" and "# never" warn against it. */
const commentStance = (comment: string): Stance =>
  isTentative(comment) ? 'aside' : stanceOf(comment.replace(/\bno \w+/gi, ''), headingStance(comment));

/** A paragraph wrapped by hand is read as one line. */
export function unwrap(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    const open = last?.code === null && /[^\s.!?:。|]$/.test(last.text) && !last.text.startsWith('#');
    if (last && open && line.code === null && /^\s*[a-z`]/.test(line.text)) {
      joined[joined.length - 1] = { ...last, text: `${last.text} ${line.text.trim()}` };
    } else joined.push(line);
  }
  return joined;
}

function leadInStance(text: string): Stance {
  const last = proseOf(sentencesIn(text).at(-1) ?? '');
  return isTentative(last) ? 'aside' : stanceOf(last.split(/[,;]\s/).at(-1) ?? '', 'for');
}

/** The clauses of some lines. A heading, a line that ends in a colon, or a comment sets the stance of what it introduces. */
export function clausesOf(lines: readonly Line[]): Clause[] {
  let [heading, leadIn, comment] = ['', '', ''];
  return unwrap(lines).flatMap((line) => {
    const isItem = line.code !== null || /^\s*(?:[-*+|]|\d+[.)])\s|^\s*$|^\s{2}/.test(line.text);
    const isHeading = /^#+\s/.test(line.text);
    if (line.code === null && (isHeading || WITHDRAWAL.test(line.text))) [heading, leadIn] = [line.text, ''];
    else if (!isItem) leadIn = '';
    const section = line.text === heading && isHeading ? 'for' : headingStance(heading);
    const inherited = leadIn && section !== 'aside' ? leadInStance(leadIn) : section;
    const context = `${heading} ${leadIn}`;
    if (line.code !== null) {
      if (isHeading || line.code === 'fence') comment = isHeading ? line.text : '';
      return commandClause(line, inherited === 'for' ? commentStance(comment) : inherited, `${context} ${comment}`);
    }
    if (/[:：][*_]*\s*$/.test(line.text) && !isItem) leadIn = line.text;
    return sentencesIn(line.text).flatMap((text) => sentenceClauses(text, line, inherited, context));
  });
}

/** Whether what stands at this place of a text is being forbidden by the words just before it. */
export function warnsAgainst(text: string, at: number): boolean {
  const before = text.slice(Math.max(text.lastIndexOf('\n', at) + 1, at - 200), at);
  const clause = before.split(SENTENCE_END).at(-1)?.split(CLAUSE_START).at(-1) ?? '';
  return stanceOf(clause, 'for') === 'against';
}

/** The description by which a note is recalled, as one line. */
export function descriptionLine(text: string): Line | null {
  const lines = text.split('\n').slice(0, frontmatterLength(text));
  const start = lines.findIndex((line) => /^\s*description:/.test(line));
  if (start < 0) return null;
  const indent = `${/^\s*/.exec(lines[start] ?? '')?.[0]} `;
  const end = lines.findIndex((line, at) => at > start && !line.startsWith(indent));
  const parts = lines.slice(start, end).map((line) => line.trim().replace(/(?<=^description:) +[>|][+-]?$/, ''));
  return { number: start + 1, text: parts.join(' '), code: null };
}

/** The lines of a note that say something: its body, and its description. */
export function noteLines(text: string): Line[] {
  const description = descriptionLine(text);
  return [...contentLines(text), { number: 0, text: '# ', code: null }, ...(description ? [description] : [])];
}
