import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

export const dataFolder = (given?: string): string => resolve(given ?? envPaths('afterimage', { suffix: '' }).data);

export const durablePath = (folder: string): string => join(folder, 'archive.db');

export const defaultRoot = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
