/** A stretch of a text, with its offsets. */
export interface Span {
  text: string;
  start: number;
  end: number;
}

/** A regular expression's source for any entry of a comma-separated list. */
export const oneOf = (list: string): string => `(?:${list.trim().replace(/,\s+/g, '|')})`;

/** A case-insensitive regular expression, written raw. A line break and the indentation after it are dropped. */
export const pattern = (source: TemplateStringsArray, ...parts: string[]): RegExp =>
  new RegExp(String.raw(source, ...parts).replace(/\n\s*/g, ''), 'i');

export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const hasHan = (text: string): boolean => /[\u3400-\u9fff]/.test(text);

/** Letters and digits only, for telling whether one text repeats another. */
export const squash = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** In words, where a Chinese word is about two characters. */
export const wordCount = (text: string): number => text.match(/[\u3400-\u9fff]{1,2}|[^\s\u3400-\u9fff]+/g)?.length ?? 0;

const TRADITIONAL =
  '別後須許準請記這們統遠終務嚴絕萬從現開時間過與個規則約範寫動刪碼註釋檔測試認優盡儘數設麼嗎為報錯會還對給說話將應該啟變換來縮進號單雙貝庫據線環語體覆複問確沒廢隨當長內幫點級區識類總經發佈並裡';
const SIMPLIFIED =
  '别后须许准请记这们统远终务严绝万从现开时间过与个规则约范写动删码注释档测试认优尽尽数设么吗为报错会还对给说话将应该启变换来缩进号单双贝库据线环语体复复问确没废随当长内帮点级区识类总经发布并里';
const VARIANTS = new RegExp(`[${TRADITIONAL}’]`, 'g');

/** One spelling for the cues to match, at the same offsets: simplified characters and plain apostrophes. */
export const fold = (text: string): string =>
  text.replace(VARIANTS, (character) => SIMPLIFIED[TRADITIONAL.indexOf(character)] ?? "'");

/** The trimmed pieces of a span between matches of a global `separator`. */
export function split({ text, start }: Span, separator: RegExp): Span[] {
  const pieces: Span[] = [];
  let from = 0;
  const cut = (to: number): void => {
    const piece = text.slice(from, to).trim();
    const offset = start + text.indexOf(piece, from);
    if (piece) pieces.push({ text: piece, start: offset, end: offset + piece.length });
  };
  for (const match of text.matchAll(separator)) {
    cut(match.index);
    from = match.index + match[0].length;
  }
  cut(text.length);
  return pieces;
}

export const whole = (text: string): Span => ({ text, start: 0, end: text.length });

const SENTENCE_BREAK =
  /(?<=[.!?]["”)*]{0,2})(?<!\b(?:e\.g|i\.e|vs|etc|approx|incl)\.|^\W*\d+\.)\s+|(?<=[。！？])|;\s+|；/gi;

/** People seldom capitalise in a chat, which `Intl.Segmenter` relies on. */
export const sentences = (line: Span): Span[] => split(line, SENTENCE_BREAK);

export const LIST_MARKER =
  /^\s*(?:[-*•+]\s+(?:\[[ x]\]\s+)?|\(?(?:\d{1,2}|[a-e])[.)]\s+|[（(]?[\d一二三四五六][、）]\s*|\d\.(?=[\u3400-\u9fff])|[①-⑨]\s*)/;
