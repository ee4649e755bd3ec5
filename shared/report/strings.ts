import { isObject } from '#shared/transcript/json.ts';

/** Fields that hold one of our own constants, or an image. Every other string is redacted, whatever its field. */
const NOT_TEXT = new Set(['type', 'kind', 'evidence', 'severity', 'omission', 'series', 'category', 'fate', 'dataUrl']);

/** A copy of JSON data with each piece of text changed. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as Value;
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    NOT_TEXT.has(key) ? item : mapStrings(item, change),
  ]);
  return Object.fromEntries(entries);
}

export function stringsIn(value: unknown): string[] {
  const strings: string[] = [];
  mapStrings(value, (text) => {
    strings.push(text);
    return text;
  });
  return strings;
}
