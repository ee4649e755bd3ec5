import type { Command } from 'commander';
import { serviceOptions } from '#electron/cli/command.ts';
import { UserError } from '#shared/user-error.ts';

const targetHelp = 'a session id or prefix, a .jsonl, or a folder of them';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new UserError(`--port takes 0 to 65535, not "${text}".`);
  return Number(text);
}

export function addWindowCommands(program: Command): void {
  program
    .argument('[session]', `opens the window on ${targetHelp}`)
    .helpCommand(true)
    .action(async (target: string | undefined, _options, command: Command) => {
      const { openInterface } = await import('#electron/cli/open-interface.ts');
      await openInterface(serviceOptions(command), target);
    });

  program
    .command('serve')
    .description('serve the interface to a browser on this machine')
    .argument('[session]', targetHelp)
    .option('--port <number>', 'the port to listen on; 0 picks a free one', parsePort)
    .option('--open', 'open the address in the default browser')
    .action(async (target: string | undefined, _options, command: Command) => {
      const { serve } = await import('#electron/cli/open-interface.ts');
      await serve(serviceOptions(command), { ...command.optsWithGlobals(), target });
    });
}
