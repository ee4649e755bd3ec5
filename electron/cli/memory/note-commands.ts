import type { Command } from 'commander';
import { type Output, respond } from '#electron/cli/command.ts';
import type { Service } from '#electron/service/types.ts';
import type { Review } from '#shared/memory/types.ts';
import { printable } from '#shared/printable.ts';
import { UserError } from '#shared/user-error.ts';
import { REPOSITORY_HELP, repositoryTarget } from './target.ts';
import { historyText, planText } from './text.ts';

type Target = Awaited<ReturnType<typeof repositoryTarget>> & { note: string };

interface RetireOptions {
  line?: string;
  replace?: string | true;
  yes?: boolean;
}

async function show(service: Service, target: Target, { text: number }: { text?: string }): Promise<Output> {
  const history = await service.call('memory.history', target);
  if (number === undefined) return { json: history, text: () => historyText(history) };
  const version = history.versions[Number(number.replace(/^v/, '')) - 1];
  if (!version) throw new UserError(`${history.name} has versions 1 to ${history.versions.length}, not ${number}.`);
  const text = await service.call('memory.text', { ...target, version: version.id });
  return {
    json: { ...version, text },
    text: () => text?.trimEnd() ?? `Version ${number} has no text: it is ${version.content}.`,
  };
}

async function confirmed(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw new UserError(`${question}\n\nNothing was changed. Add --yes to go ahead.`);
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${printable(question)}\n\nGo ahead? [y/N] `);
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

async function retire(service: Service, target: Target, { line, replace, yes }: RetireOptions): Promise<Output> {
  if (line !== undefined && !/^[1-9]\d*$/.test(line)) throw new UserError(`--line takes a line number, not "${line}".`);
  if (replace !== true && replace?.trim() === '')
    throw new UserError('--replace needs some wording, or none for the suggested one.');
  const subject = { ...target, line: line === undefined ? undefined : Number(line) };
  const replacement = replace === true ? (await service.call('memory.planRetire', subject)).suggestion : replace;
  const plan = await service.call('memory.planRetire', { ...subject, replacement });
  if (plan.refusal) throw new UserError(plan.refusal);
  if (!yes && !(await confirmed(planText(plan)))) throw new UserError('Nothing was changed.');
  const retirement = await service.call('memory.retire', { ...subject, replacement, token: plan.token });
  const next = `Done. The archive keeps the old text: \`afterimage memory undo ${retirement.id}\` brings it back.`;
  return { json: retirement, text: () => (yes ? `${planText(plan)}\n\n${next}` : next) };
}

async function review(
  service: Service,
  target: Target,
  { clear, ...given }: Partial<Review> & { clear?: boolean },
): Promise<Output> {
  if (given.expires && !(/^\d{4}-\d\d-\d\d$/.test(given.expires) && Date.parse(given.expires)))
    throw new UserError('--expires takes a date such as 2027-03-31.');
  const { path } = await service.call('memory.history', target);
  const { folders } = await service.call('memory.overview', target);
  const saved = folders.flatMap(({ notes }) => notes).find((note) => note.path === path)?.review;
  const { owner = '', scope = '', basis = [], invalidation = '', expires = null } = { ...saved, ...given };
  const next = clear ? null : { owner, scope, basis, invalidation, expires };
  await service.call('memory.review', { ...target, review: next });
  return { json: next, text: () => (clear ? `${path} has no review now.` : `${path} is marked as reviewed.`) };
}

export function addNoteCommands(memory: Command): void {
  const add = <Options>(
    name: string,
    description: string,
    run: (service: Service, target: Target, options: Options) => Promise<Output>,
  ): Command =>
    memory
      .command(name)
      .description(description)
      .argument('<note>', 'its name in the memory folder, or its path')
      .argument('[repository]', REPOSITORY_HELP)
      .action((note: string, reference: string | undefined, options: Options, command: Command) =>
        respond(command, async (service) =>
          run(service, { ...(await repositoryTarget(service, reference)), note }, options),
        ),
      );

  add('show', "show a note's versions, where each came from, and the sessions that it reached", show).option(
    '--text <n>',
    'print the text of version N',
  );

  add('retire', 'take a note out of the index and the memory folder, keeping its text in the archive', retire)
    .option('--replace [wording]', 'reword it instead (default: a conditional wording)')
    .option('--line <n>', 'for MEMORY.md: the line to retire')
    .option('--yes', 'do not ask');

  add('review', 'record what a note rests on, and mark it as reviewed', review)
    .option('--owner <name>', 'who answers for it')
    .option('--scope <text>', 'where it applies')
    .option(
      '--basis <file>',
      'a file, or FILE#key in JSON, whose change calls for a review; repeatable',
      (file, earlier: string[] = []) => [...earlier, file],
    )
    .option('--invalidation <text>', 'what would make it wrong')
    .option('--expires <date>', 'the day after which it needs review')
    .option('--clear', 'remove the review');

  memory
    .command('undo')
    .description('bring a retired note back')
    .argument('<id>', 'the retirement, as `afterimage memory` lists it')
    .argument('[repository]', REPOSITORY_HELP)
    .action((id: string, reference: string | undefined, _options: unknown, command: Command) =>
      respond(command, async (service) => {
        await service.call('memory.undo', { ...(await repositoryTarget(service, reference)), id });
        return { json: { undone: id }, text: () => 'The note is back.' };
      }),
    );
}
