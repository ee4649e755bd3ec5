/** Matches a phrase whatever its case, spacing and code marks, and never inside a word: "npm" is not in "pnpm". */
export function phrasePattern(phrase: string): RegExp {
  const words = phrase
    .normalize('NFC')
    .split(/[\s`]+/)
    .filter(Boolean);
  const body = words.map(RegExp.escape).join('[\\s`]+');
  const edge = (character: string | undefined, guard: string): string => (/\w/.test(character ?? '') ? guard : '');
  return new RegExp(edge(words[0]?.[0], '(?<!\\w)') + (body || '(?!)') + edge(words.at(-1)?.at(-1), '(?!\\w)'), 'i');
}
