/** Escapes what a terminal would act on. The escapes are JSON's, so JSON output still parses to the same text. */
export const printable = (text: string): string =>
  text.replace(
    /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
