import { displayPath } from '#shared/transcript/paths.ts';
import type { Evidence, Source } from '#shared/transcript/types.ts';
import { CATEGORIES, type Category, type Item, type Session, type SizedItem } from './types.ts';

/** An item as plain data, without its text. */
export interface ItemInfo {
  id: string;
  category: Category;
  label: string;
  /** What sort of block it is, such as `Read result` or `Tool definition`. */
  role: string;
  tokens: number;
  evidence: Evidence;
  state: Item['state'];
  event: string | null;
  source: Source | null;
  path?: string;
  server?: string;
}

/** A line of a listing: a category, a group within one (a file, a server, a tool), or an item. */
export interface Row {
  key: string;
  depth: number;
  category: Category;
  label: string;
  tokens: number;
  /** Whether the label is a path. */
  file: boolean;
  /** How many items are under it; 0 for an item. */
  count: number;
  item?: Pick<ItemInfo, 'role' | 'evidence' | 'state' | 'event'> & {
    /** The number of the request that it came with, or from. */
    request: number | null;
  };
}

export const ORDERS = ['category', 'sent', 'heaviest'] as const;

export type Order = (typeof ORDERS)[number];

export const sumTokens = (list: readonly { tokens: number }[]): number =>
  list.reduce((sum, { tokens }) => sum + tokens, 0);

export const heaviestFirst = <Sized extends { tokens: number }>(list: readonly Sized[]): Sized[] =>
  list.toSorted((a, b) => b.tokens - a.tokens);

const capitalised = (name: string): string => name.replace(/[_-]/g, ' ').replace(/^./, (first) => first.toUpperCase());

function roleOf({ section, category, event, name }: Item): string {
  if (category === 'unrecorded') return 'Remainder';
  if (section !== 'messages') return section === 'tools' ? 'Tool definition' : 'System prompt';
  const tool = name?.replace(/^mcp__.+?__/, '') ?? 'Tool';
  if (LISTINGS.has(name)) return 'Listing';
  if (event?.kind === 'result') return `${tool} result`;
  if (event?.toolUseId && event.response) return `${tool} call`;
  return capitalised(event?.kind ?? category);
}

const LISTINGS = new Map<string | undefined, string>([
  ['skill_listing', 'List of skills'],
  ['agent_listing_delta', 'List of subagent types'],
  ['deferred_tools_delta', 'Names of deferred tools'],
  ['mcp_instructions_delta', 'Server instructions'],
]);

/** A result is known by what was asked, since its own first words rarely say. */
function labelOf({ label, path, name, server, event }: Item, cwd: string | null): string {
  if (path !== undefined) return displayPath(path, cwd);
  const listing = event && LISTINGS.get(name);
  if (listing) return server === undefined ? listing : `${server}: ${listing.toLowerCase()}`;
  return (
    event?.call?.label || label || (event?.kind === 'thinking' ? 'Thinking, its text withheld' : (name ?? 'Empty'))
  );
}

export function describeItem({ cwd }: Session, { item, tokens }: SizedItem): ItemInfo {
  const { id, category, evidence, state, event, source, path, server } = item;
  const [label, role] = [labelOf(item, cwd), roleOf(item)];
  return { id, category, label, role, tokens, evidence, state, event: event?.id ?? null, source, path, server };
}

export function itemRow(session: Session, sized: SizedItem, depth: number = 0): Row {
  const { id, category, label, tokens, role, evidence, state, event, path } = describeItem(session, sized);
  const request = sized.item.event && session.replay.requestAt(sized.item.event);
  return {
    key: id,
    depth,
    category,
    label,
    tokens,
    file: path !== undefined,
    count: 0,
    item: { role, evidence, state, event, request: request ? request.index + 1 : null },
  };
}

/** Undefined for an item that stands directly under its category. */
function groupName({ category, server, path, name, event }: Item, cwd: string | null): string | undefined {
  if (server !== undefined) return server;
  if (category === 'tool') return name ?? capitalised(event?.kind ?? category);
  if (category === 'reminder') return capitalised(name ?? event?.kind ?? category);
  return path === undefined ? undefined : displayPath(path, cwd);
}

/** Categories in the chart's order; under each that is open, its groups and lone items, heaviest first. */
export function categoryRows(session: Session, items: readonly SizedItem[], isOpen: (key: string) => boolean): Row[] {
  const groupRows = (category: Category, label: string, members: SizedItem[]): Row[] => {
    const key = `${category}/${label}`;
    const file = members.every(({ item }) => item.path !== undefined && displayPath(item.path, session.cwd) === label);
    const row = { key, depth: 1, category, label, file, tokens: sumTokens(members), count: members.length };
    return [row, ...(isOpen(key) ? heaviestFirst(members).map((sized) => itemRow(session, sized, 2)) : [])];
  };
  const contents = (category: Category, members: SizedItem[]): Row[] =>
    [...Map.groupBy(members, ({ item }) => groupName(item, session.cwd))]
      .flatMap(([name, group]) =>
        name === undefined || (group.length === 1 && category !== 'mcp')
          ? group.map((sized) => [itemRow(session, sized, 1)])
          : [groupRows(category, name, group)],
      )
      .sort(([a], [b]) => (b?.tokens ?? 0) - (a?.tokens ?? 0))
      .flat();

  const byCategory = Map.groupBy(items, ({ item }) => item.category);
  return CATEGORIES.flatMap((category) => {
    const members = byCategory.get(category);
    if (!members) return [];
    const row = {
      key: category,
      depth: 0,
      category,
      label: category,
      file: false,
      tokens: sumTokens(members),
      count: members.length,
    };
    return [row, ...(isOpen(category) ? contents(category, members) : [])];
  });
}
