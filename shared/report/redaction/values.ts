const NOT_A_VALUE =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|string|str|number|int|bool|boolean|any|unknown|required|optional|include|omit|same-origin|inherit|read|write|async|function|(?:bearer|basic) ?|%\+?[a-z](?:\\n)?|\d{1,2}|[~^]?\d+\.\d+\.\d+|[*x.…•]+|\W{0,3})$/i;

const REFERENCE =
  /^(?:\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|\d|env:\w+)$|\$[({]|\{\{|%\w+%$|<[^>]*>\W?$|\[redacted| ?\+ ?[\w.]+(?:\(| ?\+ ?$))/i;

/** False for a type, a switch, a version, a variable's name, or text that someone has masked already. */
export const isLiteral = (value: string): boolean =>
  !NOT_A_VALUE.test(value) && !(REFERENCE.test(value) && !/^\$\w*(?:[a-z]\w*\d|\d\w*[a-z])/.test(value));

export const looksRandom = (value: string): boolean =>
  (/\d/.test(value) && /[A-Za-z]/.test(value)) || /[a-z][A-Z]{2}|[A-Z][a-z][A-Z]/.test(value);

export const hasBothCases = (value: string): boolean => /[a-z]/.test(value) && /[A-Z]/.test(value);

/** A word of an identifier, or a number. */
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Random letters and digits fall into pieces of about two, and names into pieces of four or more. */
const SHORTEST_WORDS = 3;

/** Whether it reads as words, like `nextToken` or `b64decode`, rather than as the output of a generator. */
export function isWordy(value: string): boolean {
  const pieces = value.match(PIECE) ?? [];
  const isChopped = pieces.length > 3 && pieces.join('').length < SHORTEST_WORDS * pieces.length;
  return !isChopped && !pieces.some((piece) => /^[^aeiouy\d]{6}|[^aeiouy\d]{7}/i.test(piece));
}

/** Enough to hide a value whose name proves nothing. */
export const isGenerated = (value: string): boolean =>
  !/\s/.test(value) && (value.match(/[A-Za-z0-9]{8,}/g) ?? []).some((run) => !isWordy(run));
