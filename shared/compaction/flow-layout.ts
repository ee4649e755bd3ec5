import type { Category } from '#shared/context/types.ts';
import { type Band, FATES, type Fate } from './types.ts';

export interface FlowNode<Key> {
  key: Key;
  tokens: number;
  y: number;
  height: number;
  /** The middle of the room kept for its label. */
  labelY: number;
}

export interface FlowLayout {
  categories: FlowNode<Category>[];
  /** All four, so that an empty one shows as empty. */
  fates: FlowNode<Fate>[];
  /** Each `path` is an SVG shape from x = 0 to x = `width`. */
  ribbons: { band: Band; path: string }[];
  height: number;
}

const GAP = 4;
const LABEL_HEIGHT = { category: 16, fate: 32 };
/** The thinnest band can still be seen and pointed at. */
const LEAST_THICKNESS = 2;

/**
 * Lays out a two-column flow diagram. `height` is what the tokens take up; the result is taller by the room
 * that small nodes need for their labels, so that none ever overlap.
 */
export function layOutFlow(bands: readonly Band[], { width, height }: { width: number; height: number }): FlowLayout {
  const scale = height / (bands.reduce((sum, { tokens }) => sum + tokens, 0) || 1);
  const thickness = (band: Band): number => Math.max(LEAST_THICKNESS, band.tokens * scale);

  function column<Key>(
    groups: [Key, Band[]][],
    labelHeight: number,
  ): { nodes: FlowNode<Key>[]; tops: Map<Band, number>; height: number } {
    const tops = new Map<Band, number>();
    let top = 0;
    const nodes = groups.map(([key, members]) => {
      const size = members.reduce((sum, band) => sum + thickness(band), 0);
      const room = Math.max(size, labelHeight);
      const y = top + (room - size) / 2;
      let offset = y;
      for (const band of members) {
        tops.set(band, offset);
        offset += thickness(band);
      }
      top += room + GAP;
      return {
        key,
        tokens: members.reduce((sum, { tokens }) => sum + tokens, 0),
        y,
        height: size,
        labelY: y + size / 2,
      };
    });
    return { nodes, tops, height: top - GAP };
  }

  const left = column([...Map.groupBy(bands, ({ category }) => category)], LABEL_HEIGHT.category);
  const right = column(
    FATES.map((fate): [Fate, Band[]] => [fate, bands.filter((band) => band.fate === fate)]),
    LABEL_HEIGHT.fate,
  );
  const ribbons = bands.map((band) => {
    const [from, to] = [left.tops.get(band) ?? 0, right.tops.get(band) ?? 0];
    const [a, b, c, d] = [from, to, to + thickness(band), from + thickness(band)].map((y) => y.toFixed(1));
    const middle = width / 2;
    return {
      band,
      path: `M0 ${a}C${middle} ${a} ${middle} ${b} ${width} ${b}V${c}C${middle} ${c} ${middle} ${d} 0 ${d}Z`,
    };
  });
  return { categories: left.nodes, fates: right.nodes, ribbons, height: Math.max(left.height, right.height) };
}
