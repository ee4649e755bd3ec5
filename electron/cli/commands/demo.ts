import type { Command } from 'commander';
import { respond, serviceOptions } from '#electron/cli/command.ts';
import { table } from '#electron/cli/table.ts';
import type { Story } from '#shared/api/demo.ts';

async function runDemo({ open, reset }: { open: boolean; reset?: boolean }, command: Command): Promise<void> {
  const [{ writeDemo }, { STORIES }] = await Promise.all([
    import('#electron/demo/demo.ts'),
    import('#shared/api/demo.ts'),
  ]);
  const roots: string[] = [];
  await respond(command, async ({ context }) => {
    const demo = writeDemo(context.dataFolder, reset);
    roots.push(demo.root);
    const rows = Object.entries(STORIES).map(([story, gist]) => [demo.sessions[story as Story].slice(0, 8), gist]);
    const hint = `These sessions are made up. Other commands read them with --root ${JSON.stringify(demo.root)}`;
    return { json: demo, text: () => `${table(['Session', 'Story'], rows)}\n\n${hint}` };
  });
  if (!open || command.optsWithGlobals().json) return;
  const { openInterface } = await import('#electron/cli/open-interface.ts');
  await openInterface({ ...serviceOptions(command), roots });
}

export function addDemoCommands(program: Command): void {
  program
    .command('demo')
    .description('open made-up sessions that show what Afterimage finds')
    .option('--no-open', 'only write the sessions and list them (as --json does)')
    .option('--reset', 'write them afresh, undoing any change to their workspaces and memory')
    .action(runDemo);
}
