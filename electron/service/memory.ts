import type { memoryMethods } from '#shared/api/memory.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof memoryMethods> = {};

export const workspaceFindings: import('./types.ts').WorkspaceFindings = async () => [];
