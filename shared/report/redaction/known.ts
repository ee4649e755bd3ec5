import { snakeCase } from './names.ts';
import type { Scanner, Secret, Span } from './span.ts';
import { looksRandom } from './values.ts';

/** Hiding these wherever they stand would wreck the text, and the gaps would give the word away. */
const EVERYDAY = new Set(
  `root user users username admin administrator dev developer ubuntu debian node app runner vscode codespace docker
   claude agent test tests demo home work project code guest you your name example sandbox workspace staff git www
   password secret token postgres mysql redis changeme default localhost development production
   api key auth access refresh credential credentials bearer github keyword value`.split(/\s+/),
);

const FRAGMENT = 10;
const SHORTEST_CUT = 3;
const SHORTEST_UNMARKED_CUT = 6;

const isName = ({ kind }: Secret): boolean => kind === 'user' || kind === 'term' || kind === 'email';

/** Whether a value that a rule found in one place should be hidden in every other. */
export function isDistinctive({ kind, value }: Secret): boolean {
  const words = kind === 'secret' && /^\w+$/.test(value) ? snakeCase(value).split('_') : [value.toLowerCase()];
  if (words.every((word) => EVERYDAY.has(word)) || kind === 'data') return false;
  return value.length >= (kind === 'user' && !/^\d+$/.test(value) ? (/^[ -~]+$/.test(value) ? 3 : 2) : 6);
}

/** A name is the same in any case and with any separators, as in a path, a slug or an identifier. */
function spellings(secret: Secret): RegExp {
  const { kind, value } = secret;
  if (kind === 'home') return new RegExp(String.raw`(?<![\w.])${RegExp.escape(value)}(?!\w)`, 'g');
  if (!isName(secret)) return new RegExp(/^[a-z]+$/i.test(value) ? `\\b${value}\\b` : RegExp.escape(value), 'g');
  const composed = [value.normalize('NFC'), value.normalize('NFD')];
  // Claude Code names a project's folder by its path, with a dash for each character but ASCII letters and digits.
  const slugs = /[a-z\d].*[a-z\d]/i.test(value) ? composed.map((form) => form.replace(/[^a-z\d]/gi, '-')) : [];
  const forms = new Set([...composed, ...slugs]);
  const body = [...forms]
    .map((form) =>
      form
        .split(/(?<=[^\s._-])[\s._-](?=[^\s._-])/)
        .map(RegExp.escape)
        .join(String.raw`[\s._-]{0,8}`),
    )
    .join('|');
  return new RegExp(kind === 'user' && value.length < 6 ? `(?<![a-z])(?:${body})(?![a-z])` : body, 'giu');
}

function fragmentsOf(secrets: readonly Secret[]): Map<string, Secret> {
  const fragments = new Map<string, Secret>();
  for (const secret of secrets) {
    const { kind, value } = secret;
    if (kind !== 'key' && kind !== 'private-key' && kind !== 'secret') continue;
    for (const [run] of value.matchAll(/[\w+/=-]{16,}/g)) {
      if (!looksRandom(run)) continue;
      for (let start = 0; start + FRAGMENT <= run.length; start++) {
        const fragment = run.slice(start, start + FRAGMENT);
        if (/\d|[a-z][A-Z]/.test(fragment) && !fragments.has(fragment)) fragments.set(fragment, secret);
      }
    }
  }
  return fragments;
}

/** Runs of characters that share a piece with a long secret: a key that was wrapped, cut or joined from parts. */
function findFragments(text: string, fragments: Map<string, Secret>): Span[] {
  if (fragments.size === 0) return [];
  return [...text.matchAll(/[\w+/=-]{10,}/g)].flatMap(({ index, 0: run }) => {
    const spans: Span[] = [];
    for (let start = 0; start + FRAGMENT <= run.length; start++) {
      const secret = fragments.get(run.slice(start, start + FRAGMENT));
      if (!secret) continue;
      let end = start + FRAGMENT;
      while (end < run.length && secret.value.includes(run.slice(end - FRAGMENT + 1, end + 1))) end++;
      let from = start;
      while (from > 0 && secret.value.includes(run.slice(from - 1, from - 1 + FRAGMENT))) from--;
      spans.push({ ...secret, start: index + from, end: index + end });
      start = end - 1;
    }
    return spans;
  });
}

/** What is left of a secret where a title or label was shortened before it reached us. */
function findCutEnds(text: string, secrets: readonly Secret[]): Span[] {
  const mayBeCut = text.length >= 60 && text.length <= 200;
  return [...text.matchAll(mayBeCut ? /…|$/g : /…/g)].flatMap(({ index, 0: mark }) =>
    secrets.flatMap((secret) => {
      const fold = (part: string): string => (isName(secret) ? part.toLowerCase() : part);
      const value = fold(secret.value);
      for (
        let length = Math.min(value.length - 1, 200);
        length >= (mark ? SHORTEST_CUT : SHORTEST_UNMARKED_CUT);
        length--
      ) {
        const [start, end] = [index - length, index + 1 + length];
        if (start >= 0 && value.startsWith(fold(text.slice(start, index)))) return { ...secret, start, end: index };
        if (end <= text.length && value.endsWith(fold(text.slice(index + 1, end)))) {
          return { ...secret, start: index + 1, end };
        }
      }
      return [];
    }),
  );
}

/** Finds values that are known to be secret, whatever stands around them. */
export function knownScanner(secrets: readonly Secret[]): Scanner {
  const patterns = secrets
    .filter(({ value }) => value.length <= 2000)
    .map((secret) => ({ secret, pattern: spellings(secret) }));
  const fragments = fragmentsOf(secrets);
  return (text) => [
    ...patterns.flatMap(({ secret, pattern }) =>
      text.search(pattern) < 0
        ? []
        : [...text.matchAll(pattern)].map(({ index, 0: found }) => ({
            ...secret,
            start: index,
            end: index + found.length,
          })),
    ),
    ...findFragments(text, fragments),
    ...findCutEnds(text, secrets),
  ];
}
