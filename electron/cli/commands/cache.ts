import { type Command, Option } from 'commander';
import { respond } from '#electron/cli/command.ts';
import { table } from '#electron/cli/table.ts';
import type { Service } from '#electron/service/types.ts';
import type { CostGroup, CostReport, PriceRow, RequestRow } from '#shared/api/cache.ts';
import { modelKey } from '#shared/cache/models.ts';
import { formatAtLeast, formatSpend, LIST_PRICE_NOTE, omissionsOf } from '#shared/cache/notes.ts';
import { COST_GROUPS, RATE_LABELS, RATE_NAMES, type Rates } from '#shared/cache/types.ts';
import { formatDateTime, formatDollars } from '#shared/format.ts';
import { UserError } from '#shared/user-error.ts';

function requestTable(rows: RequestRow[]): string {
  const cells = rows.map(({ id, time, agent, model, usage, placeholderOutput, cost, cache }) => [
    id,
    formatDateTime(time),
    agent ?? '',
    model,
    usage.input,
    usage.cacheRead,
    cache.simulatedRead,
    usage.cacheWrite,
    usage.output,
    formatAtLeast(cost, placeholderOutput),
    cache.break ? `${cache.cause} (${cache.break.evidence})` : '',
  ]);
  const headings = [
    'Request',
    'Sent',
    'Agent',
    'Model',
    'Uncached',
    'Read',
    'Simulated',
    'Written',
    'Output',
    'Cost',
    'Break',
  ];
  if (rows.length === 0) return 'This session made no requests.';
  const silent = rows.every(({ usage }) => !usage.cacheRead && !usage.cacheWrite);
  return [
    table(headings, cells),
    '',
    ...(silent ? ['The provider reported no cache figures.'] : []),
    LIST_PRICE_NOTE,
  ].join('\n');
}

function costTable(by: CostGroup, report: CostReport): string {
  const { rows, total } = report;
  const all = by === 'cause' ? 'All requests' : 'Total';
  const named = [
    ...rows.map((row) => ({
      ...row,
      label: by === 'session' ? `${row.key.slice(0, 8)} ${row.label.slice(0, 50)}` : row.label,
    })),
    { ...total, label: all },
  ];
  const cells = named.map((row) => [
    row.label,
    row.requests,
    row.cacheRead,
    row.cacheWrite,
    row.output,
    formatSpend(row),
    row.breaks,
    row.recomputed,
    formatDollars(row.breakCost),
  ]);
  const headings = [
    `By ${by}`,
    'Requests',
    'Read',
    'Written',
    'Output',
    'Cost',
    'Breaks',
    'Recomputed',
    'Cost of breaks',
  ];
  return [table(headings, cells), '', ...omissionsOf(report), LIST_PRICE_NOTE].join('\n');
}

function priceTable(rows: PriceRow[]): string {
  const cells = rows.map(({ model, rates, asOf, overridden, notes }) => [
    model,
    ...RATE_NAMES.map((name) => rates?.[name]),
    asOf,
    [...(overridden ? ['Your price'] : []), ...notes].join('; '),
  ]);
  const headings = ['Model', ...RATE_NAMES.map((name) => RATE_LABELS[name]), 'As of', 'Notes'];
  return `${table(headings, cells)}\n\nUS dollars a million tokens.`;
}

function parseRates(text: string): Rates {
  const figures = text.split(',').map((figure) => (figure.trim() ? Number(figure) : Number.NaN));
  if (figures.length !== RATE_NAMES.length || !figures.every((figure) => Number.isFinite(figure) && figure >= 0)) {
    throw new UserError(
      `--set takes five rates (input, 5m write, 1h write, read, output), such as 4,5,8,0.2,20, not "${text}".`,
    );
  }
  return Object.fromEntries(RATE_NAMES.map((name, at) => [name, figures[at]])) as Rates;
}

async function analyseAll({ context: { sessions } }: Service): Promise<void> {
  await sessions.refresh();
  await sessions.analyse();
}

export function addCacheCommands(program: Command): void {
  program
    .command('requests')
    .description("list a session's requests with their usage, cost, simulated cache read and breaks")
    .argument('<session>', 'an id, a unique prefix or a .jsonl file')
    .option('--breaks', 'only those that broke the cache')
    .action((reference: string, { breaks }: { breaks?: boolean }, command: Command) =>
      respond(command, async (service) => {
        const { id } = await service.context.sessions.refreshOne(reference);
        const all = await service.call('cache.requests', { session: id });
        const rows = breaks ? all.filter(({ cache }) => cache.broke) : all;
        return {
          json: rows,
          text: () => (breaks && rows.length === 0 ? 'Nothing broke the cache.' : requestTable(rows)),
        };
      }),
    );

  program
    .command('cost')
    .description('total the cost at API list prices, of one session or of all')
    .argument('[session]', 'an id, a unique prefix or a .jsonl file')
    .addOption(
      new Option('--by <group>', 'what each row stands for (default: project; cause for one session)').choices(
        COST_GROUPS,
      ),
    )
    .action((reference: string | undefined, options: { by?: CostGroup }, command: Command) =>
      respond(command, async (service) => {
        const { sessions } = service.context;
        const session = reference === undefined ? undefined : (await sessions.refreshOne(reference)).id;
        if (session === undefined) await analyseAll(service);
        const by = options.by ?? (session === undefined ? 'project' : 'cause');
        const report = await service.call('cache.costs', { by, session });
        return { json: report, text: () => costTable(by, report) };
      }),
    );

  program
    .command('prices')
    .description('show the prices in force, or override those of one model')
    .argument('[model]', 'a model id')
    .option('--set <rates>', 'dollars a million tokens: input,5m write,1h write,read,output')
    .addOption(new Option('--reset', 'go back to the list price').conflicts('set'))
    .action((model: string | undefined, { set, reset }: { set?: string; reset?: boolean }, command: Command) =>
      respond(command, async (service) => {
        if (set !== undefined || reset) {
          if (!model?.trim()) throw new UserError('Name the model whose price is to change.');
          await service.call('cache.setPrice', { model, rates: set === undefined ? null : parseRates(set) });
        }
        // The whole list names the models met without a price, which takes the sessions.
        if (!model) await analyseAll(service);
        const rows = (await service.call('cache.prices', {})).filter((row) => !model || row.model === modelKey(model));
        return { json: rows, text: () => (rows.length > 0 ? priceTable(rows) : `No price is known for ${model}.`) };
      }),
    );
}
