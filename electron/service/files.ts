import type { filesMethods } from '#shared/api/files.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof filesMethods> = {};

export const workspaceFindings: import('./types.ts').WorkspaceFindings = async () => [];
