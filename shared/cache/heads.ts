import type { Item, ModelRequest, Replay } from '#shared/context/types.ts';

/** A run of tool definitions and system blocks, on one model. Equal runs are the same object. */
export class Opening {
  readonly #longer = new Map<Item | string, Opening>();
  #measure: (() => number) | null = null;
  #tokens: number | null = null;

  followedBy(next: Item | string): Opening {
    return this.#longer.getOrInsertComputed(next, () => new Opening());
  }

  /** Sized by the first request that carried it, and only when a later one reads it: sizing walks a whole prompt. */
  carriedBy(replay: Replay, request: ModelRequest, blocks: number): void {
    this.#measure ??= (): number => {
      const items = new Set(request.head.slice(0, blocks));
      return replay.items(request).reduce((sum, { item, tokens }) => sum + (items.has(item) ? tokens : 0), 0);
    };
  }

  get tokens(): number {
    this.#tokens ??= this.#measure?.() ?? 0;
    return this.#tokens;
  }
}

/** Two heads can be compared only where both are recorded, and in the same way: a snapshot words tools otherwise. */
export const headsCompare = (a: ModelRequest, b: ModelRequest): boolean =>
  a.head.length > 0 && b.head.length > 0 && (a.log === null) === (b.log === null);

/** After how many blocks the head has its breakpoints: those recorded, else one at its end. */
export function headBreakpoints({ head, log }: ModelRequest): number[] {
  const recorded = log?.breakpoints.map(({ blocks }) => blocks).filter((blocks) => blocks <= head.length);
  return recorded ?? [head.length];
}
