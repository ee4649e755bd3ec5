import { Command, CommanderError } from 'commander';
import manifest from '#package' with { type: 'json' };
import { printable } from '#shared/printable.ts';
import { collect } from './options.ts';

const program = new Command('afterimage')
  .description(manifest.description)
  .version(manifest.version)
  .option('--root <dir>', 'a Claude folder; repeatable (default: CLAUDE_CONFIG_DIR, else ~/.claude)', collect)
  .option('--data <dir>', "where the archive lives (default: the platform's data folder)")
  .option('--map <from=to>', 'recorded folder FROM is now at TO; repeatable', collect)
  .option('--json', 'print JSON instead of a table')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(printable(text.replace(/^error/, 'afterimage'))) })
  .exitOverride();

// Claude Code waits for a hook, so it loads no other command.
if (process.argv[2] === 'hook') (await import('./commands/hook.ts')).addHookCommand(program);
else (await import('./commands/all.ts')).addAllCommands(program);

// A reader such as `head` may close the pipe early.
for (const stream of [process.stdout, process.stderr])
  stream.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? process.exitCode : 2));

// Status 2 from a hook would block Claude Code.
const faultStatus = (): number => (program.args[0] === 'hook' ? 0 : 2);

try {
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : faultStatus();
  } else {
    const { message, stack } = error as Error;
    process.stderr.write(`afterimage: ${printable((process.env.AFTERIMAGE_DEBUG && stack) || message)}\n`);
    process.exitCode = faultStatus();
  }
}
