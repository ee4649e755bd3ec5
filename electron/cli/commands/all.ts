import type { Command } from 'commander';
import { addArchiveCommands } from './archive.ts';
import { addCacheCommands } from './cache.ts';
import { addCompactionCommands } from './compaction.ts';
import { addContextCommands } from './context.ts';
import { addDemoCommands } from './demo.ts';
import { addFilesCommands } from './files.ts';
import { addMemoryCommands } from './memory.ts';
import { addReportCommands } from './report.ts';
import { addSearchCommand } from './search.ts';
import { addWindowCommands } from './window.ts';

/** By their heading in the help. */
const GROUPS = {
  'Look around:': [addWindowCommands, addDemoCommands],
  'Sessions and the archive:': [addArchiveCommands, addSearchCommand],
  'What the model had in front of it:': [addContextCommands, addFilesCommands, addCompactionCommands],
  'Memory:': [addMemoryCommands],
  'Cache and cost:': [addCacheCommands],
  'Show a colleague:': [addReportCommands],
};

const EXAMPLES = `
Examples:
  afterimage                     open the window
  afterimage d65b                open a session, by its id or the start of it
  afterimage ~/Downloads/bug     open a .jsonl, or a folder of them
  afterimage findings            list what went wrong in any session

Exit status: 0 on success, 1 for a check that failed, 2 for an error.`;

export function addAllCommands(program: Command): void {
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const addCommands of adders) addCommands(program);
  }
  program
    .commandsGroup('Help:')
    .helpCommand('help [command]', "show a command's options")
    .addHelpText('after', EXAMPLES);
}
