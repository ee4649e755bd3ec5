/** `us.anthropic.claude-opus-4-1-20250805-v1:0` and `claude-opus-4-1[1m]` are both `claude-opus-4-1`. */
export const modelKey = (model: string): string =>
  model
    .toLowerCase()
    .replace(/^.*[./](?=claude-)/, '')
    .replace(/\[1m\]$/, '')
    .replace(/^(claude-.*?)(-0|-latest|[-@]\d{8})?(-v\d+(:\d+)?)?$/, '$1');

export const isClaude = (model: string): boolean => modelKey(model).startsWith('claude-');

interface Traits {
  /** The smallest prefix that is cached, in tokens. */
  minimum: number;
  effortBreaksCache: boolean;
  /** With thinking on, it opens every turn with a thought. Later models choose. */
  alwaysThinks: boolean;
}

const MINIMUMS: [RegExp, number][] = [
  [/opus-4-[56]$|haiku-4-5$/, 4096],
  [/opus-4-7$|3-5-haiku$/, 2048],
  [/(fable|mythos|opus)-5|-5-5$/, 512],
];

const known = new Map<string, Traits>();

export function traitsOf(model: string): Traits {
  return known.getOrInsertComputed(model, () => {
    const key = modelKey(model);
    return {
      minimum: MINIMUMS.find(([pattern]) => pattern.test(key))?.[1] ?? 1024,
      effortBreaksCache: /^claude-(3-.*|\w+-4(-\d)?|\w+-5)$/.test(key),
      alwaysThinks: /^claude-(3-.*|\w+-4(-[15])?)$/.test(key),
    };
  });
}
