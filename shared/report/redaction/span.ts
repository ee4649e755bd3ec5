import type { SecretKind } from '#shared/report/placeholder.ts';

export interface Secret {
  kind: SecretKind;
  value: string;
}

/** Where a secret stands in a text. `value` can differ from the text there, which may be escaped or cut short. */
export interface Span extends Secret {
  start: number;
  end: number;
}

export type Scanner = (text: string) => Span[];

export const spanAt = (kind: SecretKind, start: number, value: string): Span => ({
  kind,
  value,
  start,
  end: start + value.length,
});

/** The first group from `group` on that took part in a match made with the `d` flag. */
export function captured(match: RegExpExecArray | null, group: number = 1): Span[] {
  const [start, end] = match?.indices?.slice(group).find(Boolean) ?? [];
  return match && start !== undefined ? [spanAt('secret', start, match.input.slice(start, end))] : [];
}

/** Finds the pattern's first group that took part, else its whole match. */
export function rule(kind: SecretKind, pattern: RegExp, accept: (value: string) => boolean = () => true): Scanner {
  const indexed = new RegExp(pattern, `${pattern.flags}dg`);
  return (text) =>
    [...text.matchAll(indexed)].flatMap((match) => {
      const { start, value } = captured(match)[0] ?? { start: match.index, value: match[0] };
      return value !== '' && accept(value) ? spanAt(kind, start, value) : [];
    });
}
