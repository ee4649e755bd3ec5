import { type Command, Option } from 'commander';
import { type Output, respond } from '#electron/cli/command.ts';
import { table } from '#electron/cli/table.ts';
import type { Service } from '#electron/service/types.ts';
import type { FullContext } from '#shared/api/context.ts';
import { CATEGORY_LABELS } from '#shared/context/labels.ts';
import { heaviestFirst, ORDERS, type Order, type Row } from '#shared/context/listing.ts';
import type { RequestInfo } from '#shared/context/requests.ts';
import { formatCount, formatDateTime, formatPercent, plural } from '#shared/format.ts';
import { UserError } from '#shared/user-error.ts';

interface Options {
  at?: string;
  order: Order;
  item?: string;
  compare?: string | true;
  subagents?: boolean;
}

const BASES = { 'request-log': 'rebuilt from the request log', records: 'inferred from the records' };

function heading({ number, id, agent, model, time, tokens, estimated, basis }: RequestInfo): string {
  const size = `${estimated ? 'about ' : ''}${plural(tokens, 'token')}`;
  const facts = [`Request ${number} (${id})`, agent && `subagent ${agent}`, model, formatDateTime(time)];
  return `${facts.filter(Boolean).join(' · ')}\n${size}, ${BASES[basis]}`;
}

function itemTable({ items }: FullContext, order: Order): string {
  const numbered = items.map((item, at) => ({ ...item, number: at + 1 }));
  return table(
    ['#', 'Tokens', 'Category', 'Evidence', 'What', 'Item'],
    (order === 'heaviest' ? heaviestFirst(numbered) : numbered).map(
      ({ number, tokens, category, evidence, role, label }) => [number, tokens, category, evidence, role, label],
    ),
  );
}

async function listing({ call }: Service, session: string, { at, order }: Options): Promise<Output> {
  const context = await call('context.full', { session, at });
  const open = ['mcp', 'skills', 'instructions', 'memory', 'file', 'tool'];
  const rows = order === 'category' ? await call('context.rows', { session, at, order, open }) : null;
  const breakdown = (row: Row): (string | number)[] => [
    row.tokens,
    formatPercent(row.tokens / context.tokens),
    row.count || 1,
    row.depth === 0 ? CATEGORY_LABELS[row.category] : `· ${row.label}`,
  ];
  const waste = context.waste.map(({ tokens, subject, claim }) => [tokens, subject, claim]);
  const text = (): string =>
    [
      heading(context),
      rows ? table(['Tokens', 'Share', 'Items', 'Category'], rows.map(breakdown)) : itemTable(context, order),
      table(['Tokens', 'Waste', 'Why'], waste, 'No waste found.'),
    ].join('\n\n');
  return { json: context, text };
}

async function oneItem({ call }: Service, session: string, { at, item: number }: Options): Promise<Output> {
  const { items } = await call('context.full', { session, at });
  const item = items[Number(number) - 1];
  if (!item) throw new UserError(`--item takes a number from 1 to ${items.length}, as --order sent lists them.`);
  return { json: item, text: () => item.text };
}

async function comparison({ call }: Service, session: string, { at, compare }: Options): Promise<Output> {
  const change = await call('context.compare', { session, at, from: compare === true ? null : compare });
  const lines = (verb: string, rows: Row[]): (string | number | undefined)[][] =>
    rows.map(({ tokens, category, item, label }) => [verb, tokens, category, item?.role, label]);
  const text = (): string =>
    [
      `From: ${heading(change.from)}\nTo: ${heading(change.to)}`,
      table(
        ['Change', 'Tokens', 'Category', 'What', 'Item'],
        [...lines('entered', change.entered), ...lines('left', change.left)],
        'Nothing entered or left.',
      ),
      `Kept: ${plural(change.kept.count, 'item')}, ${formatCount(change.kept.tokens)} tokens`,
    ].join('\n\n');
  return { json: change, text };
}

async function subagents({ call }: Service, session: string): Promise<Output> {
  const yields = await call('context.subagents', { session });
  const rows = yields.map(({ description, read, returned, lastRequest }) => [
    description,
    read.files,
    read.tokens,
    returned?.tokens,
    lastRequest,
  ]);
  const headings = ['Subagent', 'Files', 'Tokens read', 'Came back', 'Last request'];
  return { json: yields, text: () => table(headings, rows, 'This session has no subagents.') };
}

function answerFor({ item, compare, subagents: wanted }: Options): typeof listing {
  if (item !== undefined) return oneItem;
  if (compare !== undefined) return comparison;
  return wanted ? subagents : listing;
}

export function addContextCommands(program: Command): void {
  program
    .command('context')
    .description('show what one request carried')
    .argument('<session>', 'an id, a unique prefix, or a path to a .jsonl')
    .option('--at <id>', "the request, by id or number (default: the main conversation's latest)")
    .addOption(new Option('--order <order>', 'how the table lists the items').choices(ORDERS).default('category'))
    .addOption(new Option('--item <n>', 'print item N as the model saw it').conflicts(['compare', 'subagents']))
    .addOption(new Option('--compare [id]', 'what entered and left since this request (default: the one before)'))
    .addOption(
      new Option('--subagents', 'what each subagent read, against what came back').conflicts(['at', 'compare']),
    )
    .action((reference: string, options: Options, command: Command) =>
      respond(command, async (service) => {
        const { id } = await service.context.sessions.refreshOne(reference);
        return answerFor(options)(service, id, options);
      }),
    );
}
