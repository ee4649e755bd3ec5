import { LRUCache } from 'lru-cache';
import { stemmer } from 'stemmer';
import { NUMBER_WORDS, STOP_WORDS, SYNONYMS } from './glossary.ts';
import { fold, hasHan, oneOf, pattern, wordSet } from './text.ts';

/** A word that carries meaning. */
export interface Term {
  /** The same for its inflections, synonyms and translations. */
  sense: string;
  /** A `name` is spelled like an identifier, a path or a product, and has no paraphrase. */
  kind: 'word' | 'name' | 'number';
  /** Within reach of a negation. */
  negated: boolean;
  /** Which clause of the text holds it. */
  clause: number;
  text: string;
}

const stopWords = wordSet(STOP_WORDS);

const stem = (word: string): string =>
  /^[a-z-]+$/.test(word) ? stemmer(word.replace(/is(e[sd]?|ing|ation)$/, 'iz$1')) : word;

const senses = new Map(
  SYNONYMS.trim()
    .split('\n')
    .flatMap((line) => {
      const stems = line.trim().split(' ').map(stem);
      return stems.map((word): [string, string] => [word, stems[0] ?? word]);
    }),
);

export function senseOf(word: string): string {
  const stemmed = stem(word.toLowerCase());
  return senses.get(stemmed) ?? stemmed;
}

const NEGATION = oneOf(`
  no, not, never, disabled?, nothing, none, neither, nor, cannot, dont, doesnt, \\w+n't, avoid\\w*, stop, quit, refrain\\w*, forb[ia]d\\w*, prohibit\\w*, ban, bans, banned,
  disallow\\w*, rejects?, dislikes?, hates?, free-of, instead-of, rather-than, preferred-(?:to|over), out-of, non, exclud(?:es?|ing), without, 不要, 不能, 不得, 不许, 不准, 不允许, 不可以?, 不用, 不再, 不应, 禁止, 严禁, 禁用, 避免, 切勿, 无需, 而非, 而不是, 少用, 未经, 勿, 别, 不`);

const IS_NEGATION = pattern`^${NEGATION}$`;

/** Negates its whole clause, the subject before it included. */
const BAN = pattern`
  \b(?:(?:is|are|be|remains?|stays?) (?:strictly )?(?:not|never|banned|forbidden|prohibited|disallowed|avoided|off.limits|out of bounds)|(?:not|never) (?:to )?be|(?:stays?|turned|switched) off|alone|untouched|unchanged|unmodified|off.limits|off the table|ruled out|untouchable|hands off)\b
  |.(?:不要|别|不能|不许|不得|不准|禁止)[\u3400-\u9fff]{1,2}$`;

const CLAUSE_BREAK =
  /[,;，；。：]|[:.]\s|\s[-–—]\s|[()（）]|\s(?=(?:but|unless|until|except|because|so|and (?:use|always|keep|only))\s)|(?=除非|而是|改用)/i;

const COMPOUNDS =
  /\b(?:instead of|free of|rather than|preferred (?:to|over)|(?<=\b(?:keep|kept|stay)\b.{0,40})out of|pull requests?|third party|(?:single|double) quot\w+|(?:first|second|third) person|read only|hard coded|back up)\b/gi;

const TOKEN =
  /[\u3400-\u9fff]+|\d+(?:,\d{3})+|(?:--?|[@%.])?[\p{Script=Latin}\d_]+(?:[-./'][\p{Script=Latin}\d_]+)*|[^\P{L}\p{Script=Latin}\u3400-\u9fff]+/gu;

const HAN_NUMBER = '[一二两三四五六七八九十][一二两三四五六七八九十百千万零]*';

/** The words we know come first, since the segmenter's dictionary breaks up technical ones. */
const KNOWN_HAN = new RegExp(
  `(${[...senses.keys(), ...stopWords]
    .filter((word) => word.length > 1 && hasHan(word))
    .sort((a, b) => b.length - a.length)
    .join(
      '|',
    )}|不超过|少用|不[要能得许准用再应]|不允许|不确定|而不是|别的|第.人称|[周期][一二三四五六日]|(?!一[个下遍些致直起样次条])${HAN_NUMBER}(?=[个位秒分字行条次天章张倍层到至]))`,
);

let segmenter: Intl.Segmenter | undefined;

function hanWords(run: string): string[] {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  const segment = (piece: string): string[] => Array.from(segmenter?.segment(piece) ?? [], (part) => part.segment);
  return run
    .split(KNOWN_HAN)
    .flatMap((piece, position) => (position % 2 ? [piece] : segment(piece)))
    .flatMap((word) => (/^(?:别[^的人]|不[加写做改动删带])$/.test(word) ? [...word] : [word]));
}

function hanNumber(word: string): number {
  let [total, digit] = [0, 0];
  for (const character of word.replaceAll('两', '二')) {
    const power = '十百千万'.indexOf(character) + 1;
    if (power === 0) digit = '零一二三四五六七八九'.indexOf(character);
    else [total, digit] = [power === 4 ? (total + digit) * 10_000 : total + (digit || 1) * 10 ** power, 0];
  }
  return total + digit;
}

const IS_HAN_NUMBER = new RegExp(`^${HAN_NUMBER}$`);

type Word = Pick<Term, 'sense' | 'kind' | 'text'>;

function readWord(text: string): Word[] {
  const lower = text.toLowerCase().replace(/'(?:s|re|ll|ve|d|m)$/, '');
  if (stopWords.has(lower) || lower === '不超过') return [];
  const number = (value: number | string): Word => ({ sense: String(value), kind: 'number', text });
  if (NUMBER_WORDS.includes(lower)) return [number(NUMBER_WORDS.indexOf(lower))];
  if (IS_HAN_NUMBER.test(text)) return [number(hanNumber(text))];
  const [, digits, unit] = /^v?(\d[\d.,]*)-?([a-z]*)$/.exec(lower) ?? [];
  if (digits) return [number(digits.replaceAll(',', '')), ...(unit && unit.length > 1 ? readWord(unit) : [])];
  if (senses.has(stem(lower))) return [{ sense: senseOf(lower), kind: 'word', text }];
  if (/\w[/-]\w/.test(text) && !/^-|person$|case$/.test(lower)) return text.split(/[/-]/).flatMap(readWord);
  const isName = /^[-@%.]|[_.\d]|[a-z][A-Z]|^[A-Z]{2,}s?$/.test(text);
  const bare = lower.replace(/^[.@]/, '');
  return [
    { sense: /^[A-Z]{2,}s$/.test(text) ? bare.slice(0, -1) : senseOf(bare), kind: isName ? 'name' : 'word', text },
  ];
}

const words = new LRUCache<string, Word[]>({ max: 20_000, memoMethod: (text) => readWord(text) });

/** So many words may stand between a negation and the "than" that makes it a limit. */
const LIMIT_REACH = 6;

/** On its own, "any" is TypeScript's. */
const isQuantifier = (token: string, next: string | undefined): boolean =>
  /^any$/i.test(token) && next !== undefined && !/^(?:types?|in|or|is|类型)$/.test(next);

/** The meaningful words of an English or Chinese text, in order. */
export function termsOf(text: string): Term[] {
  const joined = fold(text)
    .replace(/\b(\w+)[- ]free\b(?! of| to)/gi, ', no $1,')
    .replace(
      /(?<=\b(?:prefer|favou?r) [^,.;]{1,40} )(?:to|over)\b|(?<=^(?:\S+ ){1,3})(?<!\b(?:loops?|\w+ed|go|goes|anything) )over(?= [a-z])|(?<=\b(?:favou?red|priority) )over\b/gi,
      'not',
    )
    .replace(/\bun(?=(?:pinned|translated|signed|quoted|typed|sorted|escaped|encrypted|versioned)\b)/gi, 'not ')
    .replace(/\bcheck(?:ing)? (?:in )?with\b|\bgo-ahead\b|\bsign(?:s|ed)?[- ]off\b|\bmy ok\b/gi, 'ask')
    .replace(COMPOUNDS, (compound) => compound.replace(' ', '-'));
  return joined.split(CLAUSE_BREAK).flatMap((part, clause) => {
    const tokens = (part.match(TOKEN) ?? []).flatMap((token) => (hasHan(token) ? hanWords(token) : token));
    const banned = BAN.test(part.trim());
    let negated = banned;
    return tokens.flatMap((token, position) => {
      if (!IS_NEGATION.test(token))
        return (isQuantifier(token, tokens[position + 1]) ? [] : words.memo(token)).map((word) => ({
          ...word,
          negated,
          clause,
        }));
      // "No more than" is a limit, and "never without asking" asks.
      const isLimit = tokens
        .slice(position + 1, position + 1 + LIMIT_REACH)
        .some((next) => /^(?:than|exceeds?|[超多少高低]于|超过)$/.test(next));
      if (!isLimit) negated = /^without$/i.test(token) ? !negated : true;
      return [];
    });
  });
}
