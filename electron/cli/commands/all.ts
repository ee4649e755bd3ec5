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

export function addAllCommands(program: Command): void {
  for (const addCommands of [
    addWindowCommands,
    addArchiveCommands,
    addSearchCommand,
    addContextCommands,
    addFilesCommands,
    addCompactionCommands,
    addMemoryCommands,
    addCacheCommands,
    addReportCommands,
    addDemoCommands,
  ]) {
    addCommands(program);
  }
}
