import type { compactionMethods } from '#shared/api/compaction.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof compactionMethods> = {};

export const workspaceFindings: import('./types.ts').WorkspaceFindings = async () => [];
