import { contentLines, frontmatterLength, type Line } from './markdown.ts';
import { lineOf } from './tree.ts';

/** `aside`: conditional, in the past, or a reason given, so that it asks for nothing. */
type Stance = 'for' | 'against' | 'aside';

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

const NEGATION =
  /\b(?:never|not|no|nor|cannot|avoid\w*|refrain|stop|instead of|rather than|banned|forbidden|prohibited|disallowed|deprecated|obsolete|unsupported|wrong|bad|fails?|breaks?|broken|corrupts?|blocked)\b|n['’]t\b|\bdont\b|^\s*over\b|[❌🚫⛔]|不要|不用|不能|不再|不可|不准|不是|而非|别用|禁止|禁用|切勿|勿用|避免|弃用/iu;
const DOUBLE_NEGATION =
  /\b(?:n?ever|not|don['’]?t) (?:forget|skip|omit)\b|\b(?:never|not|don['’]?t)\b.*\bwithout\b|不要忘/i;
const CONDITION =
  /\bif\b(?! (?:possible|needed|necessary|asked|(?:you|the user|they|we) (?:need|want|ask|have to)))|\b(?:unless|whichever|whatever|depending|depends|otherwise|in case|fall(?:s|ing)? ?back)\b|\b(?:when|where)\b.*(?:exist|present|lock|declare)|\b(?:old|older|legacy|release|other|some) (?:branch|checkout|repo|project|tag)|如果|若|取决于|否则/i;
const PAST =
  /\b(?:previously|formerly|originally|historically|no longer|was|were|had|ran|tried|failed|broke|replac(?:e[sd]?|ing)|before the (?:move|migration|switch)|the old|away from)\b|^\W*(?:old|before):|(?<!\b(?:is|are|be|always) )\bused\b|以前|之前是|曾经|原来|过去/i;
const REASON =
  /^\W*(?:why|reason|background|history|because|since|so that|so (?:you|we|it)|to avoid|or else|因为|原因)\b/i;
const DIRECTIVE =
  /^\W*(?:(?:and|but|so|then|instead|please|just|only|always|now|we|you|should|must)\s+)*(?:we['’]re on|are on|use|run|prefer|stick|build|install|test|start|call|keep|indent|write)\b|^\W*(?:请|要|改|一律|始终|只)*(?:使用|用|运行|执行)/i;

const SENTENCE_END = /[.!?](?=\s|$)|[。！？]/g;
const CLAUSE_START =
  /[;；，（）()|]|,\s|\s[—–-]+\s|—|\s(?=(?:and (?:make sure|check|ensure|fix|verify)|but|because|since|so|to avoid|or else|instead of|rather than|over|and (?:never|don['’]t|do not))\s)|(?<!\b(?:is|are|do|does|did|should|must|will|can|may|has|have))\s(?=(?:not|never)\s(?!work))|(?=而不是|而非)/gi;

/** Code spans and link targets are blanked, so that their punctuation and words are not read as prose. */
export const proseOf = (text: string): string =>
  text.replace(/`[^`]*`|\]\([^)]*\)|\be\.g\.|\bi\.e\./g, (span) => '_'.repeat(span.length));

function splitAt(text: string, boundary: RegExp): string[] {
  const matches = [...proseOf(text).matchAll(boundary)];
  const starts = [0, ...matches.map((match) => match.index + match[0].length)];
  return starts.map((start, at) => text.slice(start, matches[at]?.index).trim()).filter(Boolean);
}

/** Whether it tells the reader what to do, as opposed to describing something. */
export const isDirective = (clause: Clause): boolean =>
  clause.isCommand || DIRECTIVE.test(clause.text) || /(?:^|:)\W*$/.test(proseOf(clause.text).replaceAll('_', ''));

function stanceOf(text: string, inherited: Stance): Stance {
  const prose = proseOf(text);
  if (NEGATION.test(prose) && !DOUBLE_NEGATION.test(prose)) return 'against';
  if (PAST.test(prose) || REASON.test(prose)) return 'aside';
  return DIRECTIVE.test(prose) ? 'for' : inherited;
}

function sentenceClauses(text: string, line: Line, leadIn: Stance, context: string): Clause[] {
  const conditional = leadIn === 'aside' || CONDITION.test(proseOf(text));
  const sentence: Clause[] = [];
  let stance = leadIn;
  for (const part of splitAt(text, CLAUSE_START)) {
    // Under "Don't:", an item that starts with a verb is still forbidden.
    stance = leadIn === 'against' && sentence.length === 0 ? leadIn : stanceOf(part, stance);
    sentence.push({ text: part, stance: conditional ? 'aside' : stance, isCommand: false, line, sentence, context });
  }
  return sentence;
}

function commandClause(line: Line, leadIn: Stance, context: string): Clause[] {
  if (!/^(?:(?:ba|z)?sh|shell|console)?$/.test(line.code ?? '')) return [];
  const [text = '', comment = ''] = line.text.replace(/^\s*\$ /, '').split(/(?:^|\s)#/);
  const sentence: Clause[] = [];
  const stance = leadIn === 'for' ? stanceOf(comment, 'for') : leadIn;
  sentence.push({ text: text.trim(), stance, isCommand: true, line, sentence, context });
  return sentence;
}

/** A paragraph wrapped by hand is read as one line. */
function unwrap(lines: readonly Line[]): Line[] {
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

const leadInStance = (text: string): Stance => {
  const last = splitAt(text, SENTENCE_END).at(-1) ?? '';
  return CONDITION.test(proseOf(last)) ? 'aside' : stanceOf(splitAt(last, /[,;]\s/g).at(-1) ?? '', 'for');
};

/** The clauses of some lines. A heading, or a line that ends in a colon, sets the stance of what it introduces. */
export function clausesOf(lines: readonly Line[]): Clause[] {
  let [heading, leadIn] = ['', ''];
  return unwrap(lines).flatMap((line) => {
    const isItem = line.code !== null || /^\s*(?:[-*+|]|\d+[.)])\s|^\s*$|^\s{2}/.test(line.text);
    if (line.code === null && /^#+\s/.test(line.text)) [heading, leadIn] = [line.text, ''];
    else if (!isItem) leadIn = '';
    const inherited = leadIn ? leadInStance(leadIn) : line.text === heading ? 'for' : headingStance(heading);
    const context = `${heading} ${leadIn}`;
    if (line.code !== null) return commandClause(line, inherited, context);
    if (/[:：][*_]*\s*$/.test(line.text) && !isItem) leadIn = line.text;
    return splitAt(line.text, SENTENCE_END).flatMap((text) => sentenceClauses(text, line, inherited, context));
  });
}

/** Only a heading that is nothing but a stance carries it: "Use npm, not pnpm" forbids nothing below it. */
function headingStance(heading: string): Stance {
  if (
    /^#+\W*(?:things? to |what )?(?:never|avoid|don['’]?ts?|do not|not to|forbidden|wrong|anti-?pattern)/i.test(heading)
  ) {
    return 'against';
  }
  return /^#+\W*(?:history|old|legacy|previous|before the|background|deprecated|if\b)/i.test(heading) ? 'aside' : 'for';
}

/** The lines of a note that say something: its body, and the description by which it is recalled. */
export function noteLines(text: string): Line[] {
  const description = lineOf(text, /^\s*description:/);
  const inFrontmatter = description && description.line <= frontmatterLength(text);
  const described = inFrontmatter ? [{ number: description.line, text: description.text, code: null }] : [];
  return [...contentLines(text), { number: 0, text: '# ', code: null }, ...described];
}
