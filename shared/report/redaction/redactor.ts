import { placeholder } from '#shared/report/placeholder.ts';
import { isDistinctive, knownScanner } from './known.ts';
import { scanThroughDisguises } from './plain-view.ts';
import type { Scanner, Secret, Span } from './span.ts';

export interface RedactorOptions {
  rules: readonly Scanner[];
  /** Hidden wherever they stand: the user's terms, and what the sessions showed to be secret. */
  known: readonly Secret[];
  /** Values that the user has chosen to show. */
  shown: readonly string[];
}

export interface Redactor {
  /** Keeps every line in its place, so that line numbers hold and each line can be verified alone. */
  redact(text: string): string;
  /** What each placeholder given out so far stands for. */
  readonly hidden: ReadonlyMap<string, Secret>;
}

const identity = ({ kind, value }: Secret): string =>
  kind === 'user' || kind === 'email' || kind === 'term' ? value.toLowerCase() : value;

/** The first of each, in order. */
export const distinctSecrets = (secrets: readonly Secret[]): Secret[] =>
  [...Map.groupBy(secrets, identity).values()].flatMap((same) =>
    same.slice(0, 1).map(({ kind, value }) => ({ kind, value })),
  );

export const findSecrets = (text: string, rules: readonly Scanner[]): Span[] =>
  scanThroughDisguises(text, (view) => rules.flatMap((scan) => scan(view)));

/** Overlapping spans become one, which takes the name of the first and longest. */
function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

/** Reads all of `texts` first, so that a secret that is plain to see in one is hidden in the others too. */
export function createRedactor(texts: Iterable<string>, { rules, known, shown }: RedactorOptions): Redactor {
  const isHidden = (secret: Secret): boolean =>
    !shown.some((value) => identity({ ...secret, value }) === identity(secret));
  const found = new Map([...new Set(texts)].map((text) => [text, findSecrets(text, rules)]));
  // What was cut short takes the placeholder of the whole, if that is known.
  const learned = [...found].flatMap(([text, spans]) =>
    spans.filter((span) => text[span.end] !== '…' && isDistinctive(span)),
  );
  const scanKnown = knownScanner(distinctSecrets([...known, ...learned].filter(isHidden)));
  const hidden = new Map<string, Secret>();
  const placeholders = new Map<string, string>();
  const counts = new Map<string, number>();

  function placeholderFor({ kind, value }: Secret): string {
    const given = placeholders.get(identity({ kind, value }));
    if (given) return given;
    const number = (counts.get(kind) ?? 0) + 1;
    const name = placeholder(kind, number);
    counts.set(kind, number);
    placeholders.set(identity({ kind, value }), name);
    hidden.set(name, { kind, value });
    return name;
  }

  function redact(text: string): string {
    const spans = [
      ...scanThroughDisguises(text, scanKnown),
      ...(found.get(text) ?? findSecrets(text, rules)).filter(isHidden),
    ];
    let [redacted, taken] = ['', 0];
    for (const span of merge(spans)) {
      redacted +=
        text.slice(taken, span.start) + text.slice(span.start, span.end).replace(/[^\r\n]+/g, placeholderFor(span));
      taken = span.end;
    }
    return redacted + text.slice(taken);
  }

  return { redact, hidden };
}
