import type { Command } from 'commander';
import { serviceOptions } from '#electron/cli/command.ts';
import { UserError } from '#shared/user-error.ts';

async function hook(command: Command, settings: boolean): Promise<void> {
  const options = serviceOptions(command);
  if (settings) {
    const { hookSettings } = await import('#electron/hook/settings.ts');
    process.stdout.write(`${JSON.stringify(hookSettings(options), null, 2)}\n`);
    return;
  }
  if (process.stdin.isTTY)
    throw new UserError('Claude Code runs this command. `afterimage hook --settings` prints the settings to add.');
  const [{ answerHook }, input] = await Promise.all([import('#electron/hook/hook.ts'), process.stdin.toArray()]);
  const answer = await answerHook(new TextDecoder().decode(Buffer.concat(input)), options);
  if (answer) process.stdout.write(`${answer}\n`);
}

export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description('answer a Claude Code hook event on standard input')
    .option('--settings', 'print the settings that turn the hooks on')
    .action(({ settings = false }: { settings?: boolean }, command: Command) => hook(command, settings));
}
