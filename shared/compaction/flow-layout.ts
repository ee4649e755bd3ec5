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

interface FlowLayout {
  categories: FlowNode<Category>[];
  /** All four, so that an empty one shows as empty. */
  fates: FlowNode<Fate>[];
  /** Each `path` is an SVG shape from x = 0 to x = `width`. */
  ribbons: { band: Band; path: string }[];
  height: number;
}

interface Column<Key> {
  groups: [Key, Band[]][];
  labelHeight: number;
}

const GAP = 4;
/** The thinnest band can still be seen and pointed at. */
const LEAST_THICKNESS = 2;

/**
 * Lays out a two-column flow diagram. `height` is what the tokens take up; the result is taller by the room
 * that small nodes need for their labels, so that none ever overlap.
 */
export function layOutFlow(bands: readonly Band[], { width, height }: { width: number; height: number }): FlowLayout {
  const scale = height / (bands.reduce((sum, { tokens }) => sum + tokens, 0) || 1);
  const thickness = (band: Band): number => Math.max(LEAST_THICKNESS, band.tokens * scale);

  const sizeOf = (members: Band[]): number => members.reduce((sum, band) => sum + thickness(band), 0);
  const roomOf = ({ groups, labelHeight }: Column<unknown>): number =>
    groups.reduce((sum, [, members]) => sum + Math.max(sizeOf(members), labelHeight), 0);

  const from: Column<Category> = { groups: [...Map.groupBy(bands, ({ category }) => category)], labelHeight: 16 };
  const to: Column<Fate> = {
    groups: FATES.map((fate) => [fate, bands.filter((band) => band.fate === fate)]),
    labelHeight: 32,
  };
  const fullHeight = Math.max(...[from, to].map((column) => roomOf(column) + GAP * (column.groups.length - 1)));

  /** Spreads a column over the full height. */
  function place<Key>(column: Column<Key>): { nodes: FlowNode<Key>[]; tops: Map<Band, number> } {
    const gap = (fullHeight - roomOf(column)) / Math.max(1, column.groups.length - 1);
    const tops = new Map<Band, number>();
    let top = 0;
    const nodes = column.groups.map(([key, members]) => {
      const size = sizeOf(members);
      const room = Math.max(size, column.labelHeight);
      const y = top + (room - size) / 2;
      for (const [position, band] of members.entries()) tops.set(band, y + sizeOf(members.slice(0, position)));
      top += room + gap;
      return {
        key,
        tokens: members.reduce((sum, { tokens }) => sum + tokens, 0),
        y,
        height: size,
        labelY: y + size / 2,
      };
    });
    return { nodes, tops };
  }

  const [left, right] = [place(from), place(to)];
  const ribbons = bands.map((band) => {
    const [start, end] = [left.tops.get(band) ?? 0, right.tops.get(band) ?? 0];
    const [a, b, c, d] = [start, end, end + thickness(band), start + thickness(band)].map((y) => y.toFixed(1));
    const middle = width / 2;
    return {
      band,
      path: `M0 ${a}C${middle} ${a} ${middle} ${b} ${width} ${b}V${c}C${middle} ${c} ${middle} ${d} 0 ${d}Z`,
    };
  });
  return { categories: left.nodes, fates: right.nodes, ribbons, height: fullHeight };
}
