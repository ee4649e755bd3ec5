import type { Command } from 'commander';
import { closestMatch } from 'leven';
import { serviceOptions } from '#electron/cli/command.ts';
import { UserError } from '#shared/user-error.ts';

/** Commander suggests nothing for a word that could also be a session. */
function suggestCommand(program: Command, word: string): string | undefined {
  if (/^[\da-f-]+$/.test(word)) return undefined;
  const meant = closestMatch(
    word,
    program.commands.map((command) => command.name()),
    { maxDistance: 2 },
  );
  return meant && `Did you mean "${meant}"?`;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new UserError(`--port takes 0 to 65535, not "${text}".`);
  return Number(text);
}

export function addWindowCommands(program: Command): void {
  program
    .usage('[options] [session | command]')
    .argument('[words...]')
    .action(async ([target, ...rest]: string[]) => {
      const misspelt = target && suggestCommand(program, target);
      if (rest.length > 0)
        throw new UserError(`There is no command "${target}". ${misspelt || 'See afterimage --help.'}`);
      const { openInterface } = await import('#electron/cli/open-interface.ts');
      await openInterface(serviceOptions(program), target).catch((error: Error) => {
        throw misspelt && error.message.includes(`"${target}"`)
          ? new UserError(`There is no command or session "${target}". ${misspelt}`)
          : error;
      });
    });

  program
    .command('serve')
    .description('serve the interface to a browser on this machine')
    .argument('[session]', 'a session id or prefix, a .jsonl, or a folder of them')
    .option('--port <number>', 'the port to listen on; 0 picks a free one', parsePort)
    .option('--open', 'open the address in the default browser')
    .action(async (target: string | undefined, _options, command: Command) => {
      const { serve } = await import('#electron/cli/open-interface.ts');
      await serve(serviceOptions(command), { ...command.optsWithGlobals(), target });
    });
}
