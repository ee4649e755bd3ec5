import { wordSet } from './text.ts';

const WORD = /[\u3400-\u9fff]|[\w@%#*./'-]*[\w*/]/g;

const FUNCTION_WORDS = wordSet(`
  a an the this that it its they them i me my we our you your is are was be has have do don't not no never always only all every each any
  must should can can't to in on at for with of as by from over under if when before after and or use keep
  的 了 是 在 有 不 别 要 都 只 用 我 你 这 那 就 也 先 每 把 给 能`);

/** The class of any other word, by its form. */
const FORMS = [
  ['number', /^v?\d|^(?:one|two|three|four|five|ten|[二两三四五六七八九十百千])$/],
  ['code', /[_./@#*\d]/],
  ['-ing', /...ing$/],
  ['-ed', /...ed$/],
  ['-ly', /...ly$/],
  ['-s', /.[^su']s$/],
] as const;

export const classOf = (word: string): string =>
  FUNCTION_WORDS.has(word) ? word : (FORMS.find(([, form]) => form.test(word))?.[0] ?? 'word');

/** Every word, in lower case; a Chinese character counts as one. */
export const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\bdo not\b|\bdont\b/g, "don't")
    .replace(/\b(?:has|have) to\b/g, 'must')
    .match(WORD) ?? [];

/** Neighbouring items, with a mark for each end. */
export const pairs = (items: string[]): string[] => ['^', ...items].map((item, at) => `${item} ${items[at] ?? '$'}`);

/** Features of one kind, kept apart from those of another. */
export const marked = (mark: string, items: string[] = []): string[] => items.map((item) => `${mark}:${item}`);

/** The names of the entries that hold. */
export const holding = (signs: Record<string, unknown>): string[] => Object.keys(signs).filter((name) => signs[name]);
