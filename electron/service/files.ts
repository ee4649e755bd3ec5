import type { filesMethods } from '#shared/api/files.ts';
import type { Handlers } from './types.ts';

const pending = (): never => {
  throw new Error('Not available yet.');
};

export const handlers: Handlers<typeof filesMethods> = {
  'files.list': pending,
  'files.lifeline': pending,
  'files.compare': pending,
  'files.snapshot': pending,
  'files.diff': pending,
  'files.trace': pending,
  'files.explain': pending,
};

export const workspaceFindings: import('./types.ts').WorkspaceFindings = async () => [];
