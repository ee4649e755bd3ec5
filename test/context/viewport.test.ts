import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { across, fit, slices, zoomed } from '#renderer/overview/viewport.ts';

test('slices cover every request in sight once, in about a slice a pixel at most', () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 50_000 }), share, share, (count, from, part) => {
      const viewport = fit({ start: from * count, span: part * count }, count) ?? { start: 0, span: count };
      const result = slices(viewport, count, 600);
      expect(result.length).toBeLessThanOrEqual(602);
      expect(result.slice(1).map(({ first }) => first)).toEqual(result.slice(0, -1).map(({ last }) => last + 1));
      expect(result[0].left).toBeLessThanOrEqual(0);
      expect(result.at(-1).right).toBeGreaterThan(599.99);
    }),
    { seed: 1 },
  );
});

test('zooming leaves the request under the pointer where it is', () => {
  const before = { start: 100, span: 400 };
  expect(across(zoomed(before, 4, 200), 200)).toBe(across(before, 200));
});
