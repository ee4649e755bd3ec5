import type { Command } from 'commander';

export function addCacheCommands(_program: Command): void {}
