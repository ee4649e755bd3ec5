/** A point at which a prompt can be cached: a key for everything up to it, and the tokens it holds. */
export interface Prefix {
  key: string;
  tokens: number;
}

export type Lifetime = '5m' | '1h';

const LIFETIME_MS: Record<Lifetime, number> = { '5m': 300_000, '1h': 3_600_000 };

const UNCACHED_TOKENS = 3;

/** Near what current models charge: by the character, more for CJK, and a little for each block. */
export function countTokens(text: string): number {
  const wide = text.match(/[\u3000-\u9fff]/g)?.length ?? 0;
  return Math.round(0.44 * (text.length - wide) + 1.45 * wide) + 30;
}

export class PromptCache {
  readonly lifetime: Lifetime;
  readonly #expiries = new Map<string, number>();

  constructor(lifetime: Lifetime) {
    this.lifetime = lifetime;
  }

  /** Reads the longest live prefix, writes the head and the whole prompt, and returns the input side of `usage`. */
  send(head: Prefix, recent: readonly Prefix[], now: number): Record<string, unknown> {
    const whole = recent.at(-1) ?? head;
    const hit = [head, ...recent].findLast(({ key }) => (this.#expiries.get(key) ?? 0) > now);
    for (const { key } of [head, hit ?? head, whole]) this.#expiries.set(key, now + LIFETIME_MS[this.lifetime]);
    const read = hit?.tokens ?? 0;
    const written = whole.tokens - read;
    return {
      input_tokens: UNCACHED_TOKENS,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: read,
      cache_creation: {
        ephemeral_5m_input_tokens: 0,
        ephemeral_1h_input_tokens: 0,
        [`ephemeral_${this.lifetime}_input_tokens`]: written,
      },
    };
  }
}
