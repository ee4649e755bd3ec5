import type { Command } from 'commander';
import { type Output, respond } from '#electron/cli/command.ts';
import { addNoteCommands } from '#electron/cli/memory/note-commands.ts';
import { REPOSITORY_HELP, repositoryTarget } from '#electron/cli/memory/target.ts';
import { loadedText, overviewText, problemText, regressionText } from '#electron/cli/memory/text.ts';
import type { Service } from '#electron/service/types.ts';
import { plural } from '#shared/format.ts';
import { UserError } from '#shared/user-error.ts';

import { addHookCommand } from './hook.ts';

interface RegressOptions {
  old?: string[];
  expect?: string;
  since?: string;
}

async function check(service: Service, reference: string | undefined): Promise<Output> {
  const overview = await service.call('memory.overview', await repositoryTarget(service, reference));
  const checkout = overview.checkouts.find(({ current }) => current);
  if (!checkout?.available)
    throw new UserError(`${checkout?.path} is not on this machine. Say where it is with --map.`);
  const problems = overview.problems.filter(({ checkouts }) => checkouts.includes(checkout.path));
  const notes = overview.folders.flatMap((folder) => folder.notes).filter(({ state }) => state === 'present');
  const folders = overview.folders.map(({ path }) => path);
  const outcome = `${problems.length === 0 ? 'No problems' : plural(problems.length, 'problem')} in ${plural(notes.length, 'memory file')}`;
  return {
    json: { repository: overview.repository, checkout: checkout.path, folders, notes: notes.length, problems },
    text: () =>
      [...problems.map(problemText), `${outcome} (${folders.join(', ')}), against ${checkout.path}.`].join('\n\n'),
    failed: problems.length > 0,
  };
}

function parseSince(since: string | undefined): number | null | undefined {
  if (since === undefined) return undefined;
  if (since === 'all') return null;
  const time = /^\d{4}-\d\d-\d\d/.test(since) ? Date.parse(since.length === 10 ? `${since}T00:00` : since) : Number.NaN;
  if (Number.isNaN(time))
    throw new UserError(`--since takes a date such as 2026-11-02 or 2026-11-02T14:30, or "all"; not "${since}".`);
  return time;
}

async function regress(
  service: Service,
  reference: string | undefined,
  { old, expect, since }: RegressOptions,
): Promise<Output> {
  const query = { oldText: old, expected: expect, since: parseSince(since) };
  const result = await service.call('memory.regress', { ...(await repositoryTarget(service, reference)), ...query });
  return {
    json: result,
    text: () => regressionText(result),
    failed: result.rows.some(({ verdict }) => verdict === 'fail'),
  };
}

export function addMemoryCommands(program: Command): void {
  const memory = program.command('memory').description("show a repository's memory, and retire or review a note");

  memory
    .command('list', { isDefault: true })
    .description('list the notes, with their type and health')
    .argument('[repository]', REPOSITORY_HELP)
    .action((reference: string | undefined, _options: unknown, command: Command) =>
      respond(command, async (service) => {
        const overview = await service.call('memory.overview', await repositoryTarget(service, reference));
        return { json: overview, text: () => overviewText(overview) };
      }),
    );

  memory
    .command('loaded')
    .description('list the instructions that a request carried, and those on disk that it did not')
    .argument('<session>')
    .option('--at <id>', 'the request (default: the last)')
    .action((reference: string, { at }: { at?: string }, command: Command) =>
      respond(command, async (service) => {
        const { id } = await service.context.sessions.refreshOne(reference);
        const loaded = await service.call('memory.loaded', { session: id, request: at });
        return { json: loaded, text: () => loadedText(loaded) };
      }),
    );

  addNoteCommands(memory);

  program
    .command('check')
    .description("check a repository's memory against its files; exits 1 on a problem")
    .argument('[repository]', REPOSITORY_HELP)
    .action((reference: string | undefined, _options: unknown, command: Command) =>
      respond(command, (service) => check(service, reference)),
    );

  program
    .command('regress')
    .description(
      'show whether sessions since a fix are free of the old text and ran the right command; exits 1 if one failed',
    )
    .argument('[repository]', REPOSITORY_HELP)
    .option(
      '--old <text>',
      'the text that must be gone; repeatable (default: from the latest retirement)',
      (text, earlier: string[] = []) => [...earlier, text],
    )
    .option('--expect <command>', 'the command that should run (default: from the latest retirement)')
    .option('--since <date>', 'when the fix was made, or "all" (default: when the text left the memory)')
    .action((reference: string | undefined, options: RegressOptions, command: Command) =>
      respond(command, (service) => regress(service, reference, options)),
    );

  addHookCommand(program);
}
