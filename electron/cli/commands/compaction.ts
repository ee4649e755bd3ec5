import type { Command } from 'commander';

export function addCompactionCommands(_program: Command): void {}
