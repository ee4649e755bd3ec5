import type { Part } from '#shared/transcript/entry.ts';

export type TextSize = Pick<Part, 'chars' | 'wide' | 'hidden' | 'images'>;

// Tokens for each unit, fitted to the growth of real prompts. Models from 4.7 on have the newer tokenizer.
const OLDER = { char: 0.33, wide: 1.42, hidden: 0.217, block: 32 };
const NEWER = { char: 0.446, wide: 1.45, hidden: 0.206, block: 37 };
const IMAGE_TOKENS = 1200;

const hasNewerTokenizer = (model: string): boolean => /claude-[a-z]+-(?:4-[7-9]|[5-9])(?!\d)/.test(model);

export function tokenEstimator(model: string): (size: TextSize) => number {
  const rate = hasNewerTokenizer(model) ? NEWER : OLDER;
  return ({ chars, wide = 0, hidden = 0, images = 0 }) =>
    Math.round(
      (chars - wide) * rate.char + wide * rate.wide + hidden * rate.hidden + images * IMAGE_TOKENS + rate.block,
    );
}
